#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/meaning/layout_rule.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/learn/example.hpp"

namespace ti {
namespace {

/// The batch axis, or else the first axis that counts items; -1 for a single image.
int itemAxisOf(const Axes& axes) {
    if (const int batch = axes.find(AxisRole::Batch); batch >= 0)
        return batch;
    for (int axis = 0; axis < axes.rank(); ++axis)
        if (axes.countsItems(axis))
            return axis;
    return -1;
}

/// Whether the elements stay the same along every axis whose stride is 0 in `strides`. It stops at the first
/// difference, so a healthy batch costs a few rows.
bool repeatsAlong(const Tensor& tensor, const Shape& strides, const Control& control) {
    Tensor repeated = tensor;
    repeated.strides = strides;
    const Index width = tensor.shape.back();
    std::vector<double> own(width);
    std::vector<double> other(width);
    for (Index first = 0; first < tensor.size(); first += width) {
        control.throwIfCancelled();
        const Shape index = unravel(first, tensor.shape);
        readElements(tensor.encoding, tensor.address(index), tensor.strides.back(), own);
        readElements(tensor.encoding, repeated.address(index), strides.back(), other);
        if (own != other)
            return false;
    }
    return true;
}

/// Standardizing gives each channel of a blank image its own value, so channels are judged apart.
bool itemsAreConstant(const Tensor& tensor, const Axes& axes, const Control& control) {
    Shape strides(tensor.rank(), 0);
    Index planes = 1;
    for (const int axis : {itemAxisOf(axes), axes.channel()}) {
        if (axis >= 0) {
            strides[axis] = tensor.strides[axis];
            planes *= tensor.shape[axis];
        }
    }
    // An item that is a single number, such as a class id, is always constant and does not count.
    return planes < tensor.size() && repeatsAlong(tensor, strides, control);
}

/// "4 constant items" or "4 equal items"; empty if the items vary.
std::string repetitionIn(const Tensor& tensor, const Axes& axes, const Control& control) {
    if (tensor.size() < 2)
        return "";
    const int itemAxis = itemAxisOf(axes);
    const Index items = itemAxis < 0 ? 1 : tensor.shape[itemAxis];
    if (itemsAreConstant(tensor, axes, control))
        return counted(items, "constant item");
    if (items == 1)
        return "";
    Shape strides = tensor.strides;
    strides[itemAxis] = 0;
    return repeatsAlong(tensor, strides, control) ? counted(items, "equal item") : "";
}

std::string repetitionInMember(const CheckedTensor& member) {
    const auto* named = member.rules().find<AxesRule>();
    const Tensor& tensor = member.tensor();
    const bool isNamed = named != nullptr && named->axes().rank() == tensor.rank();
    return repetitionIn(tensor, isNamed ? named->axes() : inferAxes(tensor).value, member.control());
}

/// The members of a list count as its items, so one blank image among others passes.
std::string repetitionAmong(const std::vector<CheckedTensor*>& members) {
    if (members.size() == 1)
        return repetitionInMember(*members.front());
    if (std::ranges::none_of(members, [](const CheckedTensor* member) { return repetitionInMember(*member).empty(); }))
        return counted(std::ssize(members), "constant member");
    const Tensor first = members.front()->tensor().contiguous();
    const auto repeatsFirst = [&](const CheckedTensor* member) {
        const Tensor& own = member->tensor();
        return own.shape == first.shape && own.contiguous().bytes.text() == first.bytes.text();
    };
    const bool repeats = first.size() > 0 && std::all_of(members.begin() + 1, members.end(), repeatsFirst);
    return repeats ? counted(std::ssize(members), "equal member") : "";
}

/// Catches a loader that gives blank images, or one image over and over.
class VariedRule : public PoolingRule {
public:
    explicit VariedRule(bool varied) : PoolingRule(RuleKey::Varied), m_varied(varied) {}

    [[nodiscard]] std::string text() const override { return m_varied ? "true" : "false"; }
    [[nodiscard]] std::string json() const override { return text(); }

    void checkList(std::span<CheckedTensor> members) const override {
        constexpr const char* kVaried = "items that vary";
        if (!m_varied)
            return;
        std::vector<CheckedTensor*> trusted;
        for (CheckedTensor& member : members) {
            if (member.trusts(Aspect::Axes))
                trusted.push_back(&member);
            else
                member.skip(kVaried, member.whyValuesAreInDoubt());
        }
        if (trusted.empty())
            return;
        const std::string repetition = repetitionAmong(trusted);
        trusted.front()->judge(repetition.empty(),
                               {.expected = kVaried, .got = repetition.empty() ? kVaried : repetition});
        trusted.front()->attributeToList();
    }

private:
    bool m_varied;
};

RulePtr variedFromText(std::string_view text) {
    return std::make_shared<VariedRule>(requireBoolean(text));
}

RulePtr variedFromJson(const JsonValue& value) {
    return std::make_shared<VariedRule>(value.flag());
}

/// Ids and masks are left out, since a healthy batch may have one class, or no padding.
RulePtr learnVaried(const Example& example) {
    const Inspection& inspection = example.inspection;
    const bool shows = example.holdsImages() && inspection.layout() != Layout::None && !example.holdsIds() &&
                       repetitionIn(inspection.tensor, inspection.axes(), {}).empty();
    return shows ? std::make_shared<VariedRule>(true) : nullptr;
}

} // namespace

const RuleMethods rules::kVaried{
    .hint = "true to refuse blank or repeated items",
    .schema = R"({"description": "The items may not all be constant, or all the same.", "type": "boolean"})",
    .fromText = variedFromText,
    .fromJson = variedFromJson,
    .learn = learnVaried,
    .isInvariant = false};

} // namespace ti
