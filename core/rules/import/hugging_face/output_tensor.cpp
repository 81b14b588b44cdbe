#include "core/rules/import/hugging_face/output_tensor.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/rules/import/hugging_face/output_sides.hpp"
#include "core/rules/import/hugging_face/output_values.hpp"

#include <cmath>

namespace ti {
namespace {

/// Evaluates one factor of a size formula: a number, a config key, or a member such as "patch_size.height". If the key
/// holds a single number, that is both the height and the width.
Index factorOf(const std::string& word, Config& config) {
    if (const std::optional<Index> number = parseInteger(word))
        return *number;
    const std::vector<std::string> path = split(word, ".");
    const Json value = config.take(path.front());
    return sideOf(value.is_object() && path.size() > 1 ? value.value(path.back(), Json()) : value, word);
}

Index sizeByFormula(const std::string& formula, Config& config) {
    Index sum = 0;
    for (const std::string& term : split(formula, "+")) {
        Index product = 1;
        for (const std::string& word : split(term, "*")) {
            product *= factorOf(word, config);
            if (product > kLongestSide)
                reject("{}: too large for an axis", word);
        }
        sum += product;
    }
    return sum;
}

InputAxis outputAxis(const std::string& spelling, const OutputSides& sides, SizeRange channels, Config& config) {
    const std::vector<std::string> parts = split(spelling, "=");
    InputAxis axis{.name = parts.front()};
    if (parts.size() > 1)
        axis.sizes = SizeRange::exactly(sizeByFormula(parts.back(), config));
    else if (axis.name == "channel")
        axis.sizes = channels;
    else if (axis.name == "height")
        axis.sizes = sides.height;
    else if (axis.name == "width")
        axis.sizes = sides.width;
    // The patches are always padded up to the maximum count, but only resizing keeps them from exceeding it.
    if (axis.name == "patch" && axis.sizes.isFixed() && !config.flag("do_resize"))
        axis.sizes.most = SizeRange::kUnbounded;
    return axis;
}

/// Without a channel axis, any value may be checked against any channel's constants. That is harmless if the constants
/// are close, as ImageNet's and CLIP's are. Half of the allowed overshoot is reserved for resize filters.
bool channelsCanBeMixed(const Scaling& scaling) {
    return std::ranges::all_of(std::array<Index, 3>{0, 1, 2}, [&](Index c) {
        return scaling.distanceTo(Scaling::uniform(scaling.meanOf(c), scaling.deviationOf(c))) < kOvershoot / 2;
    });
}

ModelInput colourIndices(const OutputSides& sides, Index colours) {
    const SizeRange pixels =
        sides.areFixed() ? SizeRange::exactly(sides.height.least * sides.width.least) : SizeRange{};
    return {.name = "input_ids",
            .axes = {{"batch", {}}, {"pixel", pixels}},
            .dtype = DType::Int64,
            .classes = colours > 0 ? std::optional(colours) : std::nullopt};
}

void noteSides(const OutputSides& sides, std::vector<std::string>& notes) {
    if (sides.height.isFree() && sides.width.isFree() && sides.longSide.isFree())
        notes.emplace_back("The height and width are unchecked, since the config alone does not decide them.");
    else if (!sides.areFixed())
        notes.emplace_back("The height and width depend on the image, so only their bounds are checked.");
}

} // namespace

ModelInput outputTensor(const ProcessorClass& known, Config& config, std::vector<std::string>& notes) {
    const OutputSides sides = outputSides(known.sizeSteps, config);
    OutputValues values = outputValues(known.valueSteps, config);
    if (values.colours)
        return colourIndices(sides, *values.colours);

    const std::vector<std::string> words = split(known.output, " ");
    ModelInput input{.name = words.front(), .dtype = values.dtype};
    for (const std::string& spelling : std::span(words).subspan(1))
        input.axes.push_back(outputAxis(spelling, sides, values.channels, config));
    if (std::ranges::count(words, "height") > 0) {
        input.longSide = sides.longSide;
        noteSides(sides, notes);
        // The tiles of one blue photo would count as many blue photos, and fail the channel order rule.
        if (std::ranges::count(input.axes, "tile", &InputAxis::name) == 0)
            input.order = values.order;
        else
            notes.emplace_back("No order is set: the tiles of one image are no independent evidence of it.");
    } else {
        notes.emplace_back("The images are cut into patches, so their size and channel order are unchecked.");
        if (!channelsCanBeMixed(values.scaling))
            values.whyNoRecipe = "the patches mix channels whose constants are far apart";
    }
    if (values.whyNoRecipe.empty())
        input.recipe = recipeWith(values.scaling);
    else
        notes.push_back(fmt::format("No recipe is set: {}.", values.whyNoRecipe));
    if (!input.dtype)
        notes.emplace_back("No dtype is set: it is that of the images that the processor is given.");
    return input;
}

std::optional<Recipe> explicitRecipe(Config& config) {
    // In some classes, these flags change the values beyond rescaling and normalization.
    const bool goesFurther = std::ranges::any_of(
        std::array{"offset", "rescale_offset", "include_top", "do_flip_channel_order", "do_color_quantize"},
        [&](const char* key) { return config.stated().value(key, Json()) == true; });
    if (goesFurther || !config.flag("do_rescale") || !config.flag("do_normalize"))
        return std::nullopt;
    const OutputValues values = outputValues(plainProcessorClass().valueSteps, config);
    const Recipe recipe = recipeWith(values.scaling);
    // An unusual rescale factor implies an offset, and BGR constants imply a flip, which the config may not mention.
    const double levelsPerUnit = 1 / config.positive("rescale_factor").value_or(1 / kWhite);
    const bool isOrdinary = std::abs(levelsPerUnit - kWhite) < kSameConstants && recipe.order != ChannelOrder::Bgr;
    const bool holds = isOrdinary && values.whyNoRecipe.empty() && channelsCanBeMixed(values.scaling);
    return holds ? std::optional(recipe) : std::nullopt;
}

} // namespace ti
