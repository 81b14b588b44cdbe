#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/meaning/border.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/mask_alignment.hpp"
#include "core/rules/keys/recipe_rule.hpp"
#include "core/rules/tensor_index.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// The mask's value for real elements.
class RealRule : public Rule {
public:
    static constexpr RuleKey kKey = RuleKey::Real;

    explicit RealRule(Index value) : Rule(kKey), m_value(value) {}

    [[nodiscard]] static double valueIn(const TensorRules& rules) {
        const auto* stated = rules.find<RealRule>();
        return stated != nullptr ? static_cast<double>(stated->m_value) : 1;
    }

    [[nodiscard]] std::string text() const override { return std::to_string(m_value); }
    [[nodiscard]] std::string json() const override { return text(); }
    void check(CheckedTensor& /*subject*/) const override {}

private:
    Index m_value;
};

/// The measured recipe is preferred to the contract's. If they differ, the recipe rule reports that, and not this one.
std::optional<Scaling> recipeOf(CheckedTensor& target) {
    if (const auto& fit = target.inspection().recipe(); fit && fit->exact)
        return fit->stored();
    const auto* stated = target.rules().find<RecipeRule>();
    return stated != nullptr ? std::optional(stated->recipe().scaling) : std::nullopt;
}

/// Whether a border must be padding. A value that the recipe can produce, such as black, may be content.
bool isForeignFill(const std::vector<double>& fill, const Scaling& recipe, const Inspection& inspection) {
    const DType dtype = inspection.tensor.dtype();
    const DType precision = isFloat(dtype) && sizeOf(dtype) < 4 ? dtype : DType::Float32;
    bool producible = true;
    for (Index c = 0; c < std::ssize(fill); ++c)
        producible = producible && sitsOnGrid(fill[c], c, recipe, precision);
    // After augmentation has moved the pixels off the grid, a plain edge of the image is off the grid too. Padding is
    // then recognized by having the same value in every channel.
    const bool onGrid = inspection.recipe() && inspection.recipe()->exact;
    return !producible && (onGrid || std::ranges::count(fill, fill[0]) == std::ssize(fill));
}

/// `masked` is the target with NaN for padding.
std::optional<Mismatch> findPaddingMarkedReal(CheckedTensor& target, const Tensor& masked) {
    const Inspection& inspection = target.inspection();
    const std::optional<Scaling> recipe = recipeOf(target);
    if (!recipe || inspection.tensor.size() == 0)
        return std::nullopt;
    const ImageView marks = viewOf(target.asImages(masked).tensor, inspection.axes());
    for (Index item = 0; item < marks.items(); ++item) {
        target.control().throwIfCancelled();
        const std::optional<Border> border = findBorder(inspection.view.item(item));
        if (!border || !isForeignFill(border->fill, *recipe, inspection))
            continue;
        const ImageView image = marks.item(item);
        for (Index pixel = 0; pixel < image.pixels(); ++pixel) {
            const Position at{.item = item, .row = pixel / image.width(), .column = pixel % image.width()};
            if (border->content.contains(at.column, at.row) || std::isnan(image.at(0, at.row, at.column)))
                continue;
            const Shape index = indexOf(at, inspection.tensor.shape, inspection.axes());
            const bool inOwnAxes = inspection.tensor.shape == target.tensor().shape;
            return Mismatch{.expected = "padding marked as padding",
                            .got = fmt::format("a border of {} marked real at {}", numberText(border->fill[0], 4),
                                               indexText(index)),
                            .note = "the recipe cannot give that value",
                            .index = inOwnAxes ? std::optional(index) : std::nullopt};
        }
    }
    return std::nullopt;
}

/// This tensor marks the real elements of another.
class MasksRule : public Rule {
public:
    explicit MasksRule(std::string target) : Rule(RuleKey::Masks), m_target(std::move(target)) {}

    [[nodiscard]] std::string text() const override { return m_target; }

    [[nodiscard]] RulePtr resolvedIn(const TensorRules& own, const TensorIndex& tensors) const override {
        return std::make_shared<MasksRule>(tensors.other(m_target, own).name());
    }

    void check(CheckedTensor& mask) const override {
        const std::string expected = "the real elements of " + m_target;
        const std::optional<ListPlace>& place = mask.place();
        CheckedTensor* target = mask.siblings().find(m_target);
        if (target == nullptr && place)
            target = mask.siblings().find(m_target, place->member);
        if (target == nullptr && !place && mask.siblings().lengthOf(m_target) > 0)
            return mask.skip(expected, "one mask cannot be paired with the members of a list");
        if (target == nullptr)
            return mask.skip(expected, (place ? memberName(m_target, place->member) : m_target) + " is missing");
        if (mask.isMember() && !target->place())
            return mask.skip(expected, "a list of masks cannot be paired with one tensor");
        target->setTrust(Aspect::Mask, false);
        const bool comparable = mask.trusts(Aspect::Sizes) && mask.trusts(Aspect::Axes) && target->trusts(Aspect::Axes);
        const auto aligned =
            comparable ? alignMask(mask.tensor(), mask.rules(), target->tensor(), target->rules()) : std::nullopt;
        if (aligned)
            checkPadding(mask, *aligned, *target);
        else if (!comparable || !target->trusts(Aspect::Sizes))
            mask.skip(expected, "the shape or axes of one of the two are wrong");
        else
            mask.judge(false, {.expected = "a shape that lines up with " + shapeText(target->tensor().shape),
                               .got = shapeText(mask.tensor().shape)});
    }

private:
    void checkPadding(CheckedTensor& mask, const Tensor& aligned, CheckedTensor& target) const {
        const double real = RealRule::valueIn(mask.rules());
        mask.setOverlay({target.entry(), aligned, real});
        const Masked masked = applyMask(target.tensor(), aligned, real, mask.control());
        const std::string constant = "constant padding in " + m_target;
        std::optional<Mismatch> failure;
        if (masked.uneven)
            failure = Mismatch{.expected = constant,
                               .got = "content at " + indexText(*masked.uneven),
                               .note = "the mask may be inverted",
                               .index = masked.uneven};
        else
            failure = findPaddingMarkedReal(target, masked.tensor);
        mask.judge(!failure,
                   failure.value_or(Mismatch{.expected = constant, .got = counted(masked.padding, "padded element")}));
        mask.pointAt(target);
        target.setTrust(Aspect::Mask, !failure);
        if (!failure && masked.padding > 0)
            target.leaveOutPadding(masked.tensor);
    }

    std::string m_target;
};

RulePtr masksFromText(std::string_view text) {
    return std::make_shared<MasksRule>(std::string(text));
}

RulePtr realFromText(std::string_view text) {
    return std::make_shared<RealRule>(requireInteger(text));
}

RulePtr realFromJson(const JsonValue& value) {
    return std::make_shared<RealRule>(value.isFlag() ? Index{value.flag()} : value.integer());
}

} // namespace

const RuleMethods rules::kMasks{
    .hint = "the tensor that this one is a mask for",
    .schema = R"({"description": "The tensor whose real elements this one marks.", "type": "string"})",
    .fromText = masksFromText,
    .marksIds = true,
    .isInvariant = false};

const RuleMethods rules::kReal{.hint = "the mask's value for real elements: 1",
                               .schema = R"({"description": "The mask's value for real elements.",
                  "type": ["integer", "boolean"], "default": 1})",
                               .fromText = realFromText,
                               .fromJson = realFromJson,
                               .needs = RuleKey::Masks};

} // namespace ti
