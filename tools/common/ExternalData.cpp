//===- ExternalData.cpp - Keeping a model with its weights ----------------===//

#include "ExternalData.h"
#include "Input.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static SmallString<128> locate(StringRef location, StringRef modelPath) {
  SmallString<128> file(getFolder(modelPath));
  path::append(file, location);
  return file;
}

llvm::Error shapecalc::checkKeepsExternalData(const Model &model,
                                              StringRef inputPath,
                                              StringRef outputPath) {
  if (outputPath != "-" && fs::is_regular_file(outputPath))
    for (StringRef location : model.findExternalData())
      if (llvm::Error error =
              checkKeepsInput(outputPath, locate(location, inputPath)))
        return error;
  return llvm::Error::success();
}

static bool haveSameContents(const Twine &first, const Twine &second) {
  if (fs::equivalent(first, second))
    return true;
  auto firstHash = fs::md5_contents(first),
       secondHash = fs::md5_contents(second);
  return firstHash && secondHash && *firstHash == *secondHash;
}

/// An untrusted model must not be able to make us copy arbitrary files.
static bool staysInFolder(StringRef location, StringRef modelPath) {
  SmallString<128> folder, file;
  return !path::is_absolute(location) &&
         !llvm::is_contained(
             llvm::make_range(path::begin(location), path::end(location)),
             "..") &&
         !fs::real_path(getFolder(modelPath), folder) &&
         !fs::real_path(locate(location, modelPath), file) &&
         file.starts_with(folder.ends_with("/") ? folder.str().str()
                                                : (folder + "/").str());
}

static llvm::Error copyFile(StringRef source, StringRef target) {
  std::error_code code = fs::create_directories(path::parent_path(target));
  llvm::ErrorOr<fs::perms> permissions = fs::getPermissions(source);
  int file;
  if (code || (code = permissions.getError()) ||
      (code = fs::openFileForWrite(target, file, fs::CD_CreateNew, fs::OF_None,
                                   *permissions)))
    return llvm::errorCodeToError(code);
  code = fs::copy_file(source, file);
  if (std::error_code closing = fs::closeFile(file); !code)
    code = closing;
  if (code)
    (void)fs::remove(target);
  return llvm::errorCodeToError(code);
}

LogicalResult shapecalc::bringExternalData(const Model &model,
                                           StringRef inputPath,
                                           StringRef outputPath) {
  Location place = model.getModule().getLoc();
  std::vector<StringRef> locations = model.findExternalData(), lacking;
  if (locations.empty() || outputPath == "/dev/null")
    return success();
  if (getFolder(inputPath).empty() || getFolder(outputPath).empty()) {
    emitWarning(place) << "the model keeps weights in '" << locations.front()
                       << "'" << (locations.size() > 1 ? " and others" : "")
                       << ", which must be beside the written model";
    return success();
  }

  for (StringRef location : locations) {
    SmallString<128> source = locate(location, inputPath),
                     target = locate(location, outputPath);
    auto refuse = [&] {
      return emitError(place)
             << "the model keeps weights in '" << location << "', ";
    };
    if (!fs::is_regular_file(source))
      emitWarning(place) << "the model keeps weights in '" << location
                         << "', which is missing";
    else if (location == path::filename(outputPath))
      return refuse() << "so the written model needs another name";
    else if (!fs::exists(target) && !staysInFolder(location, inputPath))
      return refuse() << "which leads out of its folder; write the model into "
                         "the same folder, or copy that file yourself";
    else if (!fs::exists(target))
      lacking.push_back(location);
    else if (!haveSameContents(source, target))
      return refuse() << "but '" << target << "' is another file";
  }
  for (StringRef location : lacking) {
    SmallString<128> target = locate(location, outputPath);
    if (llvm::Error error = copyFile(locate(location, inputPath), target))
      return emitError(place) << "cannot copy the weights to '" << target
                              << "': " << llvm::toString(std::move(error));
  }
  if (!lacking.empty())
    emitRemark(place) << "copied the external data to '"
                      << locate(lacking.front(), outputPath) << "'"
                      << (lacking.size() > 1 ? " and other files" : "");
  return success();
}
