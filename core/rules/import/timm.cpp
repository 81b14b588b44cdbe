#include "core/rules/import/timm.hpp"

#include "core/base/error.hpp"
#include "core/rules/import/model_input.hpp"

namespace ti {
namespace {

struct TimmSize {
    Index channels;
    Index height;
    Index width;

    bool operator==(const TimmSize&) const = default;
};

TimmSize timmSizeAt(Config& config, const std::string& key) {
    const Json size = config.take(key);
    if (!size.is_array() || size.size() != 3)
        reject("{}: expected [channels, height, width]", key);
    return {sideOf(size[0], key), sideOf(size[1], key), sideOf(size[2], key)};
}

/// Returns nothing if there are constants for more than three channels, as in a model for satellite bands.
std::optional<Recipe> timmRecipe(Config& config) {
    const std::vector<double> mean = config.numbers("mean");
    const std::vector<double> deviation = config.numbers("std");
    if (mean.empty() && deviation.empty())
        return recipeNamed("imagenet");
    if (mean.size() > 3)
        return std::nullopt;
    return recipeWith(Scaling::of(mean, deviation, kWhite));
}

} // namespace

Contract importTimm(Config config, const std::string& tensor) {
    const TimmSize training = timmSizeAt(config, "input_size");
    const TimmSize test = config.take("test_input_size").is_null() ? training : timmSizeAt(config, "test_input_size");
    ModelInput input{.name = tensor,
                     .axes = batchOfImages(training.channels, SizeRange::between(training.height, test.height),
                                           SizeRange::between(training.width, test.width)),
                     .dtype = DType::Float32,
                     .recipe = timmRecipe(config)};
    if (training.channels == 3)
        input.order = ChannelOrder::Rgb;
    Contract contract{{input.rules()}};
    if (test != training)
        contract.notes.emplace_back("The shape admits input_size, test_input_size and the sizes between them.");
    if (!input.recipe)
        contract.notes.emplace_back("No recipe is set, since a recipe has constants for three channels at most.");
    config.listUnapplied(contract);
    return contract;
}

} // namespace ti
