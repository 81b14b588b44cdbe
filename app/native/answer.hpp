#pragma once

#include "app/native/questions.hpp"

namespace ti::native {

/// Carries out one call of the Python package, which is a JSON object.
///
/// `command` is report, compare, check, learn or names, and `options` has the words of tinspect's options. Each of
/// `inputs`, and a `contract` or `class_names`, has a `name`, and a `path` (a list of bytes), a `text`, or `arrays`
/// with their `metadata`. A report or comparison may have a `model`, which if it is live is run through `questions`.
/// The answer is JSON, or with `html` a page.
[[nodiscard]] std::string answer(const std::string& request, Questions& questions, const Control& control);

} // namespace ti::native
