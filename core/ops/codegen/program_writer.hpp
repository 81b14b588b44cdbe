#pragma once

#include "core/ops/axes/reorder.hpp"
#include "core/ops/images/preprocessing.hpp"
#include "core/ops/pipeline.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/normalize.hpp"

#include <fmt/core.h>

#include <variant>

namespace ti {

/// What the generators of both languages share: the pipeline split into its parts, and the lines written so far.
class ProgramWriter {
protected:
    using ImageStep =
        std::variant<op::Orient, op::Crop, op::ResizeTo, op::PadTo, op::Reorder, op::Normalize, op::Comment>;

    explicit ProgramWriter(const Pipeline& pipeline);

    template <class... Args>
    void add(fmt::format_string<Args...> line, Args&&... args) {
        m_lines.push_back(fmt::format(line, std::forward<Args>(args)...));
    }

    /// Whether the constants are written for pixels in 0..1. People write a mean with no std in 0..255.
    [[nodiscard]] bool dividesBy255() const { return m_scaling && m_scaling->deviation != Scaling{}.deviation; }
    /// Whether anything is left to do once the pixels are floats in those units.
    [[nodiscard]] bool hasConstants() const { return m_scaling != Scaling::uniform(0, dividesBy255() ? kWhite : 1); }
    /// "0.485, 0.456, 0.406", for as many channels as the tensor has.
    [[nodiscard]] std::string constantsText(const Triple& levels) const;
    /// The flags of imread, where `module` is "cv2." or "cv::".
    [[nodiscard]] std::string imreadFlags(std::string_view module) const;
    /// OpenCV's name of the filter, or of the one most like it if it is Pillow's.
    [[nodiscard]] static std::string_view openCvFlagOf(Filter filter);

    op::ReadImage m_read;
    std::vector<ImageStep> m_imageSteps;
    std::span<const Op> m_tensorSteps; ///< What follows the last step on the image.
    std::optional<Scaling> m_scaling;  ///< Empty if the image stays uint8.
    bool m_wantsBgr = false;           ///< OpenCV then needs neither to convert the image nor to reorder it.
    std::vector<std::string> m_lines;

private:
    Index m_channels = 0;
};

} // namespace ti
