"""Ops on strings, and the domain ai.onnx.ml."""

import numpy as np
from onnx import numpy_helper

from support.graph import ML

from . import generates


@generates("StringConcat")
def string_concat(g):
    shape = g.shape(0)
    g.node(*[g.input(g.broadcastable(shape), object) for _ in range(2)])


@generates("RegexFullMatch")
def regex_full_match(g):
    g.node(g.input(g.shape(0), object), pattern="a+")


@generates("StringSplit")
def string_split(g):
    g.has_data_sizes = True
    g.node(g.input(g.shape(0, 2), object, "a b c"), outputs=2, maxsplit=g.maybe(1))


@generates("StringNormalizer", effort=2)
def string_normalizer(g):
    g.has_data_sizes = True
    g.node(g.fixed([1] * g.int(0, 1) + [g.size()], object), stopwords=g.pick(None, ["a"], ["b"]),
           is_case_sensitive=1, locale="C")


@generates("TfIdfVectorizer", effort=2)
def tf_idf_vectorizer(g):
    g.node(g.input(g.shape(1, 2), np.int32), mode="TF", min_gram_length=1, max_gram_length=1,
           max_skip_count=0, ngram_counts=[0], ngram_indexes=[g.int(1, 4), 0], pool_int64s=[0, 1])


@generates("Binarizer", ML)
def binarizer(g):
    g.node(g.input(g.shape(0)))


@generates("Normalizer", ML, effort=2)
def normalizer(g):
    g.node(g.input(g.shape(1, 2), g.pick(np.float32, np.int64)), norm="L1")


@generates("Scaler Imputer", ML, effort=2)
def per_feature(g):
    count = g.int(2, 3)
    values = [1.0] * g.pick(1, count)
    g.node(g.input(g.shape(0, 1) + [count]), scale=values, offset=values,
           imputed_value_floats=values, replaced_value_float=0.0)


@generates("ArrayFeatureExtractor", ML, effort=2)
def array_feature_extractor(g):
    g.node(g.input(g.shape(1, 3)), g.input(g.shape(0, 2), np.int64))


@generates("FeatureVectorizer", ML, effort=2)
def feature_vectorizer(g):
    batch, widths = g.size(), g.ints(g.int(1, 3), 1, 3)
    g.node(*[g.fixed([batch, width]) for width in widths], inputdimensions=widths)


@generates("CategoryMapper", ML)
def category_mapper(g):
    g.node(g.input(g.shape(0), g.pick(np.int64, object)), cats_int64s=[0], cats_strings=["a"],
           default_int64=0, default_string="b")


@generates("LabelEncoder", ML)
def label_encoder(g):
    forms = [{"values_floats": [1.0]}, {"values_int64s": [1]}, {"values_strings": ["a"]}]
    if g.opset >= 4:
        forms.append({"values_tensor": numpy_helper.from_array(np.ones(1)),
                      "default_tensor": numpy_helper.from_array(np.ones(1))})
    g.node(g.input(g.shape(), np.int64), classes_strings=["a"], keys_int64s=[0], **g.pick(*forms))


@generates("OneHotEncoder", ML)
def one_hot_encoder(g):
    g.node(g.input(g.shape(0, 2), np.int64), cats_int64s=list(range(g.int(1, 4))))


def make_features(g, count=3):
    return g.input(g.pick([g.size(), count], [g.size(), count], [count]))


def make_labels(g, count, ints="classlabels_ints"):
    return g.pick({ints: list(range(count))}, {"classlabels_strings": list("abcd"[:count])})


@generates("LinearClassifier", ML, effort=3)
def linear_classifier(g):
    rows = g.int(1, 3)
    x = make_features(g)
    g.overruns(lambda arrays: arrays[x].shape[-1] > 3)
    g.node(x, outputs=2, coefficients=[1.0] * 3 * rows, intercepts=[0.0] * rows,
           **make_labels(g, max(rows, 2)))


@generates("LinearRegressor", ML, effort=2)
def linear_regressor(g):
    targets = g.int(1, 3)
    x = make_features(g)
    g.overruns(lambda arrays: arrays[x].shape[-1] > 3)
    g.node(x, coefficients=[1.0] * 3 * targets, intercepts=[0.0] * targets, targets=targets)


@generates("SVMRegressor", ML, effort=2)
def svm_regressor(g):
    forms = [{"coefficients": [1.0] * 3},
             {"coefficients": [1.0] * 2, "n_supports": 2, "support_vectors": [1.0] * 6}]
    g.node(make_features(g), kernel_params=[1.0, 0.0, 1.0], rho=[0.0], **g.pick(*forms))


@generates("SVMClassifier", ML, effort=4)
def svm_classifier(g):
    classes = g.int(2, 4)
    pairs = [1.0] * (classes * (classes - 1) // 2)
    vectors = {"coefficients": [1.0] * classes * (classes - 1), "vectors_per_class": [1] * classes,
               "support_vectors": [1.0] * 3 * classes}
    forms = [{"coefficients": [1.0] * 3 * classes}, vectors,
             vectors | {"prob_a": pairs, "prob_b": pairs}]
    x = make_features(g)
    g.overruns(lambda arrays: arrays[x].shape[-1] != 3)
    g.node(x, outputs=2, kernel_params=[1.0, 0.0, 1.0], rho=pairs,
           **make_labels(g, classes), **g.pick(*forms))


def make_stump(g, kind):
    return {"nodes_treeids": [0] * 3, "nodes_nodeids": [0, 1, 2], "nodes_values": [0.5] * 3,
            "nodes_featureids": [g.int(0, 2), 0, 0], "nodes_modes": ["BRANCH_LEQ", "LEAF", "LEAF"],
            "nodes_truenodeids": [1, 0, 0], "nodes_falsenodeids": [2, 0, 0],
            f"{kind}_treeids": [0, 0], f"{kind}_nodeids": [1, 2], f"{kind}_ids": [0, 0],
            f"{kind}_weights": [1.0, 0.5]}


@generates("TreeEnsembleClassifier", ML, effort=2)
def tree_classifier(g):
    g.node(g.input([g.size(), 3]), outputs=2, **make_stump(g, "class"),
           **make_labels(g, g.int(2, 3), "classlabels_int64s"))


@generates("TreeEnsembleRegressor", ML, effort=2)
def tree_regressor(g):
    g.node(g.input([g.size(), 3]), n_targets=g.int(1, 3), **make_stump(g, "target"))


@generates("TreeEnsemble", ML, effort=2)
def tree_ensemble(g):
    def tensor(values, dtype=np.float32):
        return numpy_helper.from_array(np.array(values, dtype))

    g.node(g.input([g.size(), 3]), n_targets=g.int(1, 3), tree_roots=[0], leaf_targetids=[0, 0],
           leaf_weights=tensor([1, 2]), nodes_featureids=[g.int(0, 2)], nodes_splits=tensor([0]),
           nodes_modes=tensor([0], np.uint8), nodes_trueleafs=[1], nodes_truenodeids=[0],
           nodes_falseleafs=[1], nodes_falsenodeids=[1])


@generates("ZipMap", ML, effort=2)
def zip_map(g):
    g.node(make_features(g), **make_labels(g, 3, "classlabels_int64s"))


@generates("DictVectorizer", ML)
def dict_vectorizer(g):
    g.node(g.mapping({1: 0.5}), int64_vocabulary=list(range(g.int(1, 4))))


@generates("CastMap", ML)
def cast_map(g):
    g.has_data_sizes = True
    g.node(g.mapping({0: 0.5, 1: 1.5}), map_form=g.pick("DENSE", "SPARSE"), max_map=g.int(2, 4),
           cast_to=g.pick("TO_FLOAT", "TO_INT64"))
