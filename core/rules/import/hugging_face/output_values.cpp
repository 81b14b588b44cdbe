#include "core/rules/import/hugging_face/output_values.hpp"

#include "core/base/error.hpp"

namespace ti {
namespace {

/// Appends `(value - mean) / std` to the scaling so far.
void standardizeOutput(OutputValues& values, std::span<const double> mean, std::span<const double> deviation) {
    const Scaling next = Scaling::of(mean, deviation);
    for (std::size_t c = 0; c < 3; ++c) {
        values.scaling.mean[c] += next.mean[c] * values.scaling.deviation[c];
        values.scaling.deviation[c] *= next.deviation[c];
    }
    // Validates the result again, since huge constants can overflow when they are combined.
    values.scaling = Scaling::of(values.scaling.mean, values.scaling.deviation);
}

void rescaleOutput(OutputValues& values, Config& config) {
    const std::optional<double> factor = config.positive("rescale_factor");
    standardizeOutput(values, std::array{0.0}, std::array{factor ? 1 / *factor : kWhite});
    values.dtype = DType::Float32;
}

void normalizeOutput(OutputValues& values, Config& config, bool subtractsMean) {
    const std::vector<double> mean = subtractsMean ? config.numbers("image_mean") : std::vector{0.0};
    const std::vector<double> deviation = config.numbers("image_std");
    values.dtype = DType::Float32;
    if (mean.empty() || deviation.empty()) {
        values.whyNoRecipe = "image_mean or image_std is absent, and its default is not known";
        return;
    }
    if (mean.size() > 3) {
        values.whyNoRecipe = "a recipe has constants for three channels at most";
        values.channels = SizeRange::exactly(std::ssize(mean));
        values.order.reset();
        return;
    }
    const auto isInUnits = [](double constant) { return constant <= 1; };
    if (!config.flag("do_rescale") && std::ranges::all_of(mean, isInUnits) && std::ranges::all_of(deviation, isInUnits))
        values.whyNoRecipe = "without do_rescale, the values depend on the scale of the images that it is given";
    // A list with one mean is meant for grey images, but also works on colour images.
    if (const Json stated = config.take("image_mean"); stated.is_array() && stated.size() == 1) {
        values.channels.least = 1;
        values.order.reset();
    }
    naming("image_mean and image_std", [&] { standardizeOutput(values, mean, deviation); });
}

void flipOutput(OutputValues& values) {
    values.scaling = values.scaling.reversed();
    if (values.order)
        values.order = ChannelOrder::Bgr;
}

bool isSwitchedOn(ValueStep step, Config& config) {
    using enum ValueStep;
    switch (step) {
    case Rescale: return config.flag("do_rescale");
    case Offset: return config.flag("do_rescale") && config.flag("offset");
    case RescaleOffset: return config.flag("do_rescale") && config.flag("rescale_offset");
    case Normalize: return config.flag("do_normalize");
    case DivideAgain: return config.flag("include_top");
    case FlipIfAsked: return config.flag("do_flip_channel_order");
    case Grey: return config.flag("do_grayscale");
    case ToBfloat16: return config.flag("do_rescale") && config.flag("do_normalize");
    case QuantizeColours: return config.flag("do_color_quantize");
    default: return true;
    }
}

void applyValueStep(ValueStep step, OutputValues& values, Config& config) {
    using enum ValueStep;
    switch (step) {
    case Rescale: rescaleOutput(values, config); break;
    case Offset:
    case RescaleOffset: standardizeOutput(values, std::array{1.0}, std::array{1.0}); break;
    case Normalize: normalizeOutput(values, config, true); break;
    case DivideAgain: normalizeOutput(values, config, false); break;
    case Flip:
    case FlipIfAsked: flipOutput(values); break;
    case Grey: values.order.reset(); break;
    case ToBfloat16:
        values.whyNoRecipe =
            "each step is rounded to bfloat16, which can move the values onto the grid of another recipe";
        values.dtype = DType::BFloat16;
        break;
    case KeepBytes: values.dtype = DType::UInt8; break;
    case OwnStatistics:
        values.whyNoRecipe = "each image is standardized by its own mean and std";
        values.dtype = DType::Float32;
        break;
    case AddTrimap: values.channels = SizeRange::exactly(4); break;
    case QuantizeColours: values.colours = std::ssize(config.take("clusters")); break;
    }
}

} // namespace

OutputValues outputValues(std::span<const ValueStep> steps, Config& config) {
    OutputValues values;
    for (const ValueStep step : steps)
        if (isSwitchedOn(step, config))
            applyValueStep(step, values, config);
    return values;
}

} // namespace ti
