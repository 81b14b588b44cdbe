#pragma once

#include "core/diagnose/channel_order.hpp"
#include "core/diagnose/diagnosis.hpp"
#include "core/stats/histogram.hpp"

namespace ti {

enum class Range : std::uint8_t { Raw, Normalized, Standardized, Unusual };
enum class Target : std::uint8_t { Display, Training, Inference };

[[nodiscard]] std::string_view nameOf(Range range);
[[nodiscard]] std::string_view nameOf(Target target);
[[nodiscard]] Range parseRange(std::string_view name);
[[nodiscard]] Target parseTarget(std::string_view name);
[[nodiscard]] Range rangeOf(DType dtype, const Moments& values);

/// What the user expects, with `value` in the spelling that the report uses.
struct Expectation {
    std::string key;
    std::string value;

    /// Reads "KEY=VALUE", and rejects an unknown key or a value that it cannot have.
    [[nodiscard]] static Expectation parse(std::string_view text);
    bool operator==(const Expectation&) const = default;
};

/// What the user knows or chooses.
struct InspectOptions {
    std::optional<Layout> layout;
    bool otherMemoryOrder = false;
    ChannelOrder order = ChannelOrder::Unknown;
    std::optional<Target> target;
    std::optional<Scaling> recipe;
    /// The recipe that the model wants, from a contract. Without it, ImageNet's is suggested.
    std::optional<Recipe> wantedRecipe;
    std::vector<Expectation> expectations;
};

/// A conclusion that the report draws by rule, with the reason that it gives.
template <class Value>
struct Reasoned {
    Value value{};
    std::string reason;
};

/// Everything known about one tensor. Text, JSON and the window only present it.
struct Inspection {
    Tensor tensor; ///< As read, so with the other memory order applied if that was chosen.
    InspectOptions options;
    LayoutReading layout;
    ImageView view;
    Statistics statistics;
    Range range = Range::Unusual;
    Diagnosis diagnosis;
    OrderEstimate order;
    Reasoned<std::string> source;
    Reasoned<Target> target;
    std::vector<Finding> findings; ///< Worst first.
    std::vector<Mismatch> mismatches;
    Action action;

    [[nodiscard]] const std::optional<RecipeFit>& recipe() const { return diagnosis.recipe; }
    [[nodiscard]] bool hasColours() const;
    /// Whether the stored channels are taken to be BGR: stated, likely, or implied by the recipe.
    [[nodiscard]] bool readsAsBgr() const;
    [[nodiscard]] bool hasFault() const { return !findings.empty() && findings.front().isFault(); }
    [[nodiscard]] bool isWrong() const { return hasFault() || !mismatches.empty(); }
    /// One plain sentence.
    [[nodiscard]] std::string verdict() const;
    /// The figures of the block: one for each channel, or a pooled one where there is no layout.
    [[nodiscard]] std::vector<Moments> channelMoments() const;
};

[[nodiscard]] LayoutReading readLayout(const Tensor& tensor, const InspectOptions& options);
[[nodiscard]] Inspection inspect(const Tensor& tensor, const InspectOptions& options = {}, const Control& control = {});

/// Histograms of part or all of an inspected tensor, on its value grid: one for each colour, or one for all maps.
struct Distribution {
    std::vector<Histogram> histograms;
    std::vector<Moments> moments;
};

/// `part` is the whole of `inspection.view` if absent.
[[nodiscard]] Distribution distributionOf(const Inspection& inspection, const std::optional<ImageView>& part = {},
                                          const Control& control = {});

} // namespace ti
