#pragma once

#include "core/io/class_names.hpp"
#include "core/io/files/input_file.hpp"
#include "core/meaning/recipes/family.hpp"
#include "core/model/input_form.hpp"
#include "core/rules/tensor_rules.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

class Runner;

/// From this confidence on, an inference about a model can fail a tensor. Below it, the tensor is only suspect.
constexpr double kSureOfModel = kConfidenceOfProof;
/// The confidence of an assumption that usually holds, but that nothing in the model confirms.
constexpr double kLikelyOfModel = 0.8;

/// The scaling that a model was trained on.
struct WantedValues {
    Family family = Family::Unknown;
    Recipe recipe; ///< The likeliest recipe of the family, if the family is known.
    double confidence = 0;
    bool stated = false;     ///< The model or its config states these exact constants.
    bool normalizes = false; ///< The model normalizes its input itself.
    bool isAnyScale = false; ///< The model scales each image by that image's own values, so no family applies.

    /// If the family is unknown but is surely one of two, those two. Otherwise empty.
    std::vector<Family> either;

    [[nodiscard]] bool isKnown() const { return family != Family::Unknown; }
};

struct WantedOrder {
    ChannelOrder value = ChannelOrder::Unknown;
    double confidence = 0;
    bool stated = false;

    /// The weights alone cannot prove the order: a model that is fine-tuned on the other order keeps its first filters.
    [[nodiscard]] bool isSure() const { return stated && confidence >= kSureOfModel; }
};

/// The input that a model expects, and the evidence for it. It holds none of the weights.
struct Model {
    std::string name;
    std::vector<Path> files;           ///< Every file that was read.
    std::optional<Path> checkpoint;    ///< The file whose entries can be opened as tensors.
    std::optional<InputForm> input;    ///< Absent for a checkpoint, which declares no input.
    std::optional<TensorRules> config; ///< The rules from a config file beside the weights.
    std::optional<Index> channels;
    WantedValues values;
    /// What the integers of a quantized input stand for. `values` then describes the integers.
    std::optional<WantedValues> realValues;
    WantedOrder order;
    std::vector<std::string> evidence; ///< Whole sentences, the strongest first.
    std::shared_ptr<const ClassNames> classNames;

    bool runFailed = false;         ///< Running the model failed, so reading it again may give more evidence.
    std::shared_ptr<Runner> runner; ///< Null for a checkpoint, which cannot be run.

    /// Whether the scaling was inferred from a checkpoint. The model's `forward` is not in that file, and may normalize
    /// the input itself.
    [[nodiscard]] bool hidesForward() const { return checkpoint && !values.stated; }
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace ti
