#include "core/trace/version1.hpp"

#include "core/base/strings.hpp"

namespace ti {
namespace {

/// Joins the lines into one. A string with a "#" in it is cut off too, which at worst hides a name.
std::string withoutComments(const std::vector<std::string>& lines) {
    std::string code;
    for (const std::string& line : lines)
        code += line.substr(0, line.find('#')) + ' ';
    return code;
}

/// Each dotted name before a bracket is a call, and the names after it are its arguments.
void inferCalls(std::string_view code, RecordedStep& step) {
    const auto endsName = [](char letter) { return !isNameLetter(letter) && letter != '.'; };
    for (const auto* start = code.begin(); start != code.end();) {
        const auto* end = std::find_if(start, code.end(), endsName);
        const std::string name(start, end);
        const std::string last = name.substr(name.rfind('.') + 1);
        if (last == "nan" || last == "inf")
            step.operations.insert("non-finite");
        if (!name.empty() && end != code.end() && *end == '(')
            step.calls.push_back({name.starts_with('.') ? last : name});
        else if (!name.empty() && !step.calls.empty())
            step.calls.back().arguments[name] = name;
        start = end == code.end() ? end : end + 1;
    }
}

bool isNamedAsRandom(const RecordedStep& step) {
    constexpr std::array kWords{"random", "augment", "jitter",  "distort", "mixup",    "cutmix",
                                "cutout", "mosaic",  "erasing", "solariz", "posteriz", "noise"};
    const bool isOwnTransform = step.role == StepRole::Transform || step.name != step.variable;
    // Only the function's own name counts, since not every method of a class such as AugmentedDataset augments.
    const std::string& function = step.site.function;
    const std::string name = lowered(isOwnTransform ? step.name : function.substr(function.rfind('.') + 1));
    return std::ranges::any_of(kWords, [&](const char* word) { return name.find(word) != std::string::npos; });
}

} // namespace

void inferFactsOfVersion1(RecordedStep& step) {
    const std::string code = withoutComments(step.site.code);
    inferCalls(code, step);
    if (code.find("::-1]") != std::string::npos)
        step.operations.insert("reverse");
    step.isRandom = isNamedAsRandom(step);
}

} // namespace ti
