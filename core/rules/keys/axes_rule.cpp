#include "core/rules/keys/axes_rule.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/shape_rule.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// The tensor that sets the size of a named axis: an earlier tensor with that axis, or else this tensor.
SiblingTensors::AxisUse firstUse(const std::string& name, const std::vector<std::string>& names,
                                 const CheckedTensor& subject) {
    if (const SiblingTensors::AxisUse* earlier = subject.siblings().firstUse(name, subject))
        return *earlier;
    return {&subject, subject.tensor().shape[std::ranges::find(names, name) - names.begin()]};
}

/// How the pixels contradict the channel, height and width axes; empty if they do not.
std::string contradictionIn(const Inspection& inspection) {
    if (const Finding* finding = inspection.harmTo({Harm::Axes, Harm::Rows}))
        return fmt::format("{}{}", nameOf(finding->id),
                           inspection.view.items() > 1 ? " in " + numbered("item", finding->items) : "");
    // If the contract leaves sizes free, the shape can match although the channels are at the wrong end.
    const AxesReading own = inferAxes(inspection.tensor);
    const bool hasOtherLayout = own.value.layout() != inspection.layout() && own.doubt.empty();
    if (!hasOtherLayout || isChannelLike(inspection.view.channels()) || inspection.tensor.size() == 0)
        return "";
    return isChannelLike(viewOf(inspection.tensor, own.value).channels()) ? std::string(nameOf(own.value.layout()))
                                                                          : "";
}

RulePtr axesFromText(std::string_view text) {
    return std::make_shared<AxesRule>(split(lowered(text), ", ()[]"));
}

RulePtr axesFromJson(const JsonValue& value) {
    std::vector<std::string> names;
    for (const JsonValue& name : value.items())
        names.push_back(lowered(name.text()));
    return std::make_shared<AxesRule>(names);
}

} // namespace

std::string AxesRule::text() const {
    return joined(m_names);
}

std::string AxesRule::json() const {
    std::vector<std::string> items;
    std::ranges::transform(m_names, std::back_inserter(items), jsonText);
    return jsonList(items);
}

RulePtr AxesRule::resolvedIn(const TensorRules& own, const TensorIndex& /*tensors*/) const {
    if (const auto* shape = own.find<ShapeRule>(); shape != nullptr && shape->sizes().size() != m_names.size())
        reject("there are {} names, but shape has {} sizes", m_names.size(), shape->sizes().size());
    return nullptr;
}

void AxesRule::extendCheckScope(CheckScope& checkScope) const {
    checkScope.structure = m_axes.hasImages();
}

void AxesRule::check(CheckedTensor& subject) const {
    const Shape& shape = subject.tensor().shape;
    if (!subject.trusts(Aspect::Sizes))
        return subject.skip(text(), "its shape is wrong");
    if (m_names.size() != shape.size()) {
        subject.judge(false, {.expected = text(), .got = shapeText(shape)});
        subject.setTrust(Aspect::Sizes, false);
        subject.setTrust(Aspect::Axes, false);
        return;
    }
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (const auto [owner, size] = firstUse(m_names[axis], m_names, subject); size != shape[axis]) {
            subject.judge(false, {.expected = fmt::format("{} of {}, as in {}", m_names[axis], size, owner->name()),
                                  .got = std::to_string(shape[axis])});
            subject.setTrust(Aspect::Sizes, false);
            return;
        }
    }
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        subject.siblings().claim(m_names[axis], {&subject, shape[axis]});
    const std::string contradiction = m_axes.hasImages() ? contradictionIn(subject.inspection()) : "";
    subject.judge(contradiction.empty(),
                  {.expected = text(), .got = contradiction.empty() ? shapeText(shape) : contradiction});
    subject.setTrust(Aspect::Axes, contradiction.empty());
}

const RuleMethods rules::kAxes{.hint = "batch, channel, height, width",
                               .schema =
                                   R"({"description": "One name per axis. A name has the same size in every tensor.",
                  "type": "array", "items": {"type": "string"}})",
                               .fromText = axesFromText,
                               .fromJson = axesFromJson,
                               .isInvariant = false};

} // namespace ti
