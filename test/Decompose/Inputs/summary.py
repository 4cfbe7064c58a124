"""Prints the result and the accepted sizes of each function of the JSON report on stdin."""

import json
import sys

for function in json.load(sys.stdin)["functions"]:
    (shape,), accepts = function["results"], function["accepts"]
    link = "exactly if" if accepts["exact"] else "only if"
    print(f"{function['name']}:", ", ".join(shape), link, ", ".join(sorted(accepts["conditions"])))
