#pragma once

#include "app/native/model_callbacks.hpp"

namespace ti::native {

/// Handles one call of the Python package. The request is a JSON object.
///
/// `command` is a key of the table in handle_request.cpp, and `options` has the values of tinspect's options. Each of
/// `inputs`, and a contract or class names, has a `name`, and a `path` (a list of bytes), a `text`, or `arrays` with
/// their `metadata`. A report or comparison may have a `model`, which is run through `callbacks` if it is a Python
/// object. The result is JSON, or a page if the request has `html`.
[[nodiscard]] std::string handleRequest(const std::string& request, ModelCallbacks& callbacks, const Control& control);

} // namespace ti::native
