#include "core/trace/augmentations.hpp"

#include "core/base/strings.hpp"

namespace ti {
namespace {

bool nameHasAny(std::string_view name, std::initializer_list<std::string_view> parts) {
    const std::string plain = lowered(name);
    return std::ranges::any_of(parts, [&](std::string_view part) { return plain.find(part) != std::string::npos; });
}

/// Lists the transforms that are not augmentations, because the libraries have few of those and hundreds of the rest.
bool onlyPrepares(std::string_view name) {
    constexpr std::array<std::string_view, 9> kStarts{"Resize",  "CenterCrop", "Pad",       "LongestMax", "SmallestMax",
                                                      "Convert", "Grayscale",  "FromFloat", "RGB"};
    return std::ranges::any_of(kStarts, [&](std::string_view start) { return name.starts_with(start); }) ||
           nameHasAny(name, {"normaliz", "totensor", "tonumpy", "toimage", "topil", "todtype", "tofloat", "topure",
                             "lambda", "compose", "sequential", "rescale", "identity"});
}

} // namespace

bool isAugmentation(const RecordedStep& step) {
    if (step.role == StepRole::Transform && !step.library.empty())
        return !onlyPrepares(step.name);
    return step.isRandom && !step.inputs.empty() && (step.role == StepRole::Line || step.role == StepRole::Transform);
}

bool shufflesChannels(const RecordedStep& step) {
    return !step.library.empty() && nameHasAny(step.name, {"shuffle", "permutation", "photometric"});
}

} // namespace ti
