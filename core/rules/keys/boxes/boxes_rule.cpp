#include "core/rules/keys/boxes/boxes_rule.hpp"

#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/boxes/box_images.hpp"
#include "core/rules/keys/boxes/box_mistakes.hpp"
#include "core/rules/tensor_index.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

RulePtr boxesFromText(std::string_view text) {
    // No format name contains "of ", so the first match is the separator, whatever the tensor's name holds.
    constexpr std::string_view kOf = "of ";
    const std::size_t of = lowered(text).find(kOf);
    const std::string_view images = of == std::string::npos ? "" : trimmed(text.substr(of + kOf.size()));
    return std::make_shared<BoxesRule>(parseBoxFormat(text.substr(0, of)), printable(images));
}

RulePtr boxesFromJson(const JsonValue& value) {
    value.requireKnownKeys({"format", "normalized", "of"});
    value.require(value.has("format"), "a format: xyxy, xywh or cxcywh");
    const BoxFormat format{parseBoxForm(lowered(value.at("format").text())),
                           value.has("normalized") && value.at("normalized").flag()};
    return std::make_shared<BoxesRule>(format, value.has("of") ? value.at("of").text() : "");
}

/// An empty tensor of any shape is an image without objects.
bool holdsRowsOfFour(const Tensor& tensor) {
    return tensor.size() == 0 || (tensor.rank() > 0 && tensor.shape.back() == 4);
}

} // namespace

std::string BoxesRule::text() const {
    return fmt::format("{}{}{}", nameOf(m_format.form), m_format.normalized ? ", normalized" : "",
                       m_images.empty() ? "" : ", of " + m_images);
}

std::string BoxesRule::json() const {
    return fmt::format(R"({{"format":"{}","normalized":{}{}}})", nameOf(m_format.form), m_format.normalized,
                       m_images.empty() ? "" : R"(,"of":)" + jsonText(m_images));
}

RulePtr BoxesRule::resolvedIn(const TensorRules& own, const TensorIndex& tensors) const {
    return m_images.empty() ? nullptr : std::make_shared<BoxesRule>(m_format, tensors.other(m_images, own).name());
}

void BoxesRule::checkList(std::span<CheckedTensor> members) const {
    const std::string expected = m_format.title();
    const bool paired = !m_images.empty();
    // If the lengths differ, the boxes cannot be paired with their images.
    if (const std::optional<Mismatch> length = paired ? findOtherLength(members.front(), m_images) : std::nullopt) {
        members.front().judge(false, *length);
        return members.front().attributeToList();
    }
    std::vector<CheckedTensor*> owners;
    std::vector<BoxTable> tables;
    for (CheckedTensor& member : members) {
        const Tensor& tensor = member.tensor();
        if (holdsRowsOfFour(tensor)) {
            owners.push_back(&member);
            tables.emplace_back(tensor, paired ? sidesFor(member, m_images) : std::vector<Sides>{},
                                BoxColumns{.padsWithZeros = !member.place() || tensor.rank() > 2});
        } else if (member.trusts(Aspect::Sizes)) {
            member.judge(false, {.expected = "four numbers along the last axis", .got = shapeText(tensor.shape)});
        } else {
            member.skip(expected, "its shape is wrong");
        }
    }
    const BoxMistakes mistakes(tables, m_format);
    // Invalid boxes are reported first. Only if there are none is the list as a whole tested for another format.
    const bool flawless =
        std::ranges::none_of(tables, [&](const BoxTable& table) { return table.findFlaw(m_format).has_value(); });
    const std::optional<BoxFormat> other = flawless ? mistakes.evidentFormat() : std::nullopt;
    for (std::size_t at = 0; at < tables.size(); ++at) {
        const BoxTable& table = tables[at];
        std::optional<Mismatch> flaw = table.findFlaw(m_format);
        if (!flaw && other && table.tensor.size() > 0)
            flaw = Mismatch{.got = other->title()};
        if (flaw) {
            flaw->expected = expected;
            const Action fix = mistakes.explain(*flaw, table);
            owners[at]->judge(false, *flaw, fix);
        } else if (paired && table.images.empty() && !m_format.normalized) {
            owners[at]->skip(expected, fmt::format("{} is missing, or shows no height and width", m_images));
        } else {
            owners[at]->judge(true, {.expected = expected, .got = "such boxes"});
        }
    }
}

const RuleMethods rules::kBoxes{.hint = "xyxy, of images; or cxcywh, normalized",
                                .schema = R"({"description": "The rows are well-formed boxes inside their image.",
                  "type": "object", "required": ["format"], "additionalProperties": false,
                  "properties": {
                      "format": {"type": "string", "examples": ["xyxy", "xywh", "cxcywh"]},
                      "normalized": {"description": "From 0 to 1, and not in pixels.", "type": "boolean",
                                     "default": false},
                      "of": {"description": "The tensor or list that holds their images.", "type": "string"}}})",
                                .fromText = boxesFromText,
                                .fromJson = boxesFromJson,
                                .marksIds = true};

} // namespace ti
