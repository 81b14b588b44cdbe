#pragma once

#include "core/io/class_names.hpp"
#include "core/io/files/input_file.hpp"
#include "core/meaning/recipes/family.hpp"
#include "core/model/input_form.hpp"
#include "core/rules/tensor_rules.hpp"

namespace ti {

class Runner;

/// From this confidence on, what is inferred about a model can fail a tensor. Below it, the tensor is only suspect.
constexpr double kSureOfModel = 0.9;
/// For what is usually so, but that nothing in the model confirms.
constexpr double kLikelyOfModel = 0.8;

/// The scaling that a model was trained on.
struct WantedValues {
    Family family = Family::Unknown;
    Recipe recipe; ///< The likeliest member of the family, unless that is unknown.
    double confidence = 0;
    bool stated = false;     ///< The model or its config gives these very constants.
    bool normalizes = false; ///< The graph itself goes on to scale them.
    bool isAnyScale = false; ///< It scales each image by that image's own values, so it has no family.

    /// With the family unknown: two, of which it is surely one. Else empty.
    std::vector<Family> either;

    [[nodiscard]] bool isKnown() const { return family != Family::Unknown; }
};

struct WantedOrder {
    ChannelOrder value = ChannelOrder::Unknown;
    double confidence = 0;
    bool stated = false;

    /// Weights alone cannot settle it: a model that is tuned on the other order keeps its first filters.
    [[nodiscard]] bool isSure() const { return stated && confidence >= kSureOfModel; }
};

/// What a model expects, and why that is believed. It holds none of the weights.
struct Model {
    std::string name;
    std::vector<Path> files;           ///< All that were read.
    std::optional<Path> checkpoint;    ///< The one of them whose entries can be opened as tensors.
    std::optional<InputForm> input;    ///< Bare weights declare none.
    std::optional<TensorRules> config; ///< What a config beside the weights asks.
    std::optional<Index> channels;
    WantedValues values;
    WantedOrder order;
    std::vector<std::string> evidence; ///< Whole sentences, the strongest first.
    std::shared_ptr<const ClassNames> classNames;

    bool runFailed = false;         ///< A trial that might have shown more did, so asking again may be worth it.
    std::shared_ptr<Runner> runner; ///< Null for bare weights.

    /// Whether its scaling is inferred from a file of weights. Their `forward`, which is not in the file, may go on to
    /// normalize plain input.
    [[nodiscard]] bool hidesForward() const { return checkpoint && !values.stated; }
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace ti
