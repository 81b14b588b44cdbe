#include "core/rules/keys/shape_rule.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/axes_rule.hpp"

namespace ti {
namespace {

RulePtr shapeFromText(std::string_view text) {
    std::vector<SizeRange> sizes;
    try {
        for (const std::string& word : split(text, ",x()[] "))
            sizes.push_back(word == "-1" || word == "None" ? SizeRange{} : SizeRange::parse(word));
    } catch (const InputError&) {
        reject("the shape '{}' is not a list of sizes such as 1,3,224,224, with * for any size or 1..32 for a range",
               printable(text));
    }
    return std::make_shared<ShapeRule>(sizes);
}

RulePtr shapeFromJson(const JsonValue& value) {
    std::vector<SizeRange> sizes;
    for (const JsonValue& size : value.items()) {
        if (size.isNull())
            sizes.emplace_back();
        else
            sizes.push_back(SizeRange::parse(size.isText() ? size.text() : std::to_string(size.integer())));
    }
    return std::make_shared<ShapeRule>(sizes);
}

} // namespace

std::string ShapeRule::text() const {
    std::vector<std::string> sizes;
    for (const SizeRange& size : m_sizes)
        sizes.push_back(size.text());
    return "(" + joined(sizes) + (sizes.size() == 1 ? ",)" : ")");
}

std::string ShapeRule::json() const {
    std::vector<std::string> items;
    for (const SizeRange& size : m_sizes) {
        if (size.isFree())
            items.emplace_back("null");
        else
            items.push_back(size.isFixed() ? size.text() : jsonText(size.text()));
    }
    return jsonList(items);
}

void ShapeRule::check(CheckedTensor& subject) const {
    const Shape& shape = subject.tensor().shape;
    const bool holds = std::ranges::equal(m_sizes, shape, &SizeRange::admits);
    subject.judge(holds, {.expected = text(), .got = shapeText(shape)});
    subject.setTrust(Aspect::Sizes, holds);
    // With another height or batch size, the channels are still where the contract says.
    const auto* named = subject.rules().find<AxesRule>();
    const int channel = named != nullptr ? named->axes().channel() : -1;
    subject.setTrust(Aspect::Axes,
                     m_sizes.size() == shape.size() && (channel < 0 || m_sizes[channel].admits(shape[channel])));
}

std::optional<Action> ShapeRule::fix(const Inspection& inspection, const Mismatch& mismatch) const {
    const Index rank = std::ssize(m_sizes);
    const SizeRange channels{inspection.view.channels(), inspection.view.channels()};
    std::optional<MemoryOrder> order;
    if (rank >= 3 && (m_sizes[rank - 3] == channels) != (m_sizes.back() == channels))
        order = m_sizes.back() == channels ? MemoryOrder::Interleaved : MemoryOrder::Planar;
    Plan plan(inspection);
    plan.toRank(rank, order);
    std::optional<Action> action = plan.actionToMatch(mismatch);
    // Moving axes cannot fix a wrong height or width.
    if (action && !std::ranges::equal(m_sizes, action->pipeline.apply(inspection.tensor).shape, &SizeRange::admits))
        return std::nullopt;
    return action;
}

const RuleMethods rules::kSizes{
    .hint = "1..32, 3, 224, *",
    .schema = R"json({"description": "Per axis a size, an inclusive range such as \"1..32\", or null for any.",
                      "type": "array",
                      "items": {"type": ["integer", "string", "null"], "minimum": 0,
                                "pattern": "^(\\*|[0-9]+(\\.\\.[0-9]*)?)$"}})json",
    .fromText = shapeFromText,
    .fromJson = shapeFromJson};

} // namespace ti
