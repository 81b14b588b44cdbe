#pragma once

#include "app/native/questions.hpp"

namespace ti::native {

/// Carries out one call of the Python package, which is a JSON object.
///
/// `command` is a key of the table in answer.cpp, and `options` has the values of tinspect's options. Each of `inputs`,
/// and a contract or class names, has a `name`, and a `path` (a list of bytes), a `text`, or `arrays` with their
/// `metadata`. A report or comparison may have a `model`, which is run through `questions` if it is live.
/// The answer is JSON, or a page if the request has `html`.
[[nodiscard]] std::string answer(const std::string& request, Questions& questions, const Control& control);

} // namespace ti::native
