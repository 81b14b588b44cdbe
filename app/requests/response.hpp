#pragma once

#include "app/requests/arguments.hpp"
#include "core/report/json/json.hpp"

/// The reports and comparisons that `tinspect` and Python share, so that the two cannot disagree.
namespace ti::cli {

/// A result that can be written out in any form. Each form is only made if it is asked for.
struct Response {
    bool isOk = true;
    Sources sources;
    std::function<std::string()> text;
    std::function<Json()> json;
    std::function<std::string()> html; ///< It reads `sources`.

    /// The JSON, with the text under "text".
    [[nodiscard]] Json jsonWithText() const {
        Json both = json();
        both["text"] = text();
        return both;
    }
};

/// For a tensor, a sample or a trace.
[[nodiscard]] Response reportOn(const Input& input, const Arguments& arguments, const Inspector& inspector);
[[nodiscard]] Response responseFor(const ComparedModels& compared);
[[nodiscard]] Response auditResponse(const Path& path, const Arguments& arguments, const Inspector& inspector);
/// For two tensors, two containers, two traces or two models.
[[nodiscard]] Response compareInputs(const Input& a, const Input& b, const Arguments& arguments,
                                     const Inspector& inspector);

} // namespace ti::cli
