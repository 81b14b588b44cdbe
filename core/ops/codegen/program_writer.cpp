#include "core/ops/codegen/program_writer.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"

namespace ti {
namespace {

/// Appends the operation if it is one of `Steps`, and says whether it was.
template <class... Steps>
bool appendIfOneOf(std::vector<std::variant<Steps...>>& steps, const Op& operation) {
    const auto append = [&](const auto* step) {
        if (step != nullptr)
            steps.emplace_back(*step);
        return step != nullptr;
    };
    return (append(operation.as<Steps>()) || ...);
}

} // namespace

ProgramWriter::ProgramWriter(const Pipeline& pipeline) {
    const std::span<const Op> ops = pipeline.ops();
    if (ops.empty() || ops.front().as<op::ReadImage>() == nullptr)
        throw std::logic_error("a program must start by reading an image");
    m_read = *ops.front().as<op::ReadImage>();
    m_channels = m_read.channels;
    for (const Op& operation : ops.subspan(1)) {
        if (!appendIfOneOf(m_imageSteps, operation))
            break;
        if (const auto* normalize = operation.as<op::Normalize>())
            m_scaling = normalize->scaling;
        if (const auto* reorder = operation.as<op::Reorder>()) {
            m_wantsBgr = m_channels == 3 && reorder->order == Shape{2, 1, 0};
            m_channels = std::ssize(reorder->order);
        }
    }
    // A comment is about the step after it, so the last ones must not come before the conversion to an array.
    while (!m_imageSteps.empty() && std::holds_alternative<op::Comment>(m_imageSteps.back()))
        m_imageSteps.pop_back();
    m_tensorSteps = ops.subspan(1 + m_imageSteps.size());
}

std::string ProgramWriter::constantsText(const Triple& levels) const {
    const double unit = dividesBy255() ? kWhite : 1;
    std::vector<std::string> numbers;
    for (Index c = 0; c < m_channels; ++c)
        numbers.push_back(numberText(levels[std::min<Index>(c, 2)] / unit, 8));
    return joined(numbers);
}

std::string ProgramWriter::imreadFlags(std::string_view module) const {
    if (m_read.channels == 4)
        return fmt::format("{}IMREAD_UNCHANGED", module);
    const std::string colours = fmt::format("{}IMREAD_{}", module, m_read.channels == 1 ? "GRAYSCALE" : "COLOR");
    return m_read.followsExif ? colours : fmt::format("{} | {}IMREAD_IGNORE_ORIENTATION", colours, module);
}

std::string_view ProgramWriter::openCvFlagOf(Filter filter) {
    switch (filter) {
    case Filter::PilNearest: return "INTER_NEAREST_EXACT";
    case Filter::CvNearest: return "INTER_NEAREST";
    case Filter::CvLinear: return "INTER_LINEAR";
    case Filter::CvCubic: return "INTER_CUBIC";
    default: return "INTER_AREA";
    }
}

} // namespace ti
