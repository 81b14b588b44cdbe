#include "core/io/dumps/dump.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/pictures/picture.hpp"
#include "core/tensor/axes.hpp"
#include "core/tensor/layout.hpp"

#include <opencv2/imgproc.hpp>

#include <cstring>

namespace ti {
namespace {

constexpr std::array<std::string_view, 3> kYuvNames{"NV12", "NV21", "I420"};

/// Rejects a file that is too short for the reading, or too long unless that is allowed. The last row's padding
/// may be missing, as it is in camera buffers.
void requireSize(const Bytes& data, const DumpSpec& spec, Index least, Index most) {
    if (data.size() < least || (data.size() > most && !spec.allowLeftover))
        reject("{} needs {} bytes, and the file has {}{}", spec.description(), most, data.size(),
               spec.offset > 0 ? " after the offset" : "");
}

Index strideOf(const DumpSpec& spec, Index rowBytes) {
    if (spec.rowStride != 0 && spec.rowStride < rowBytes)
        reject("a row stride of {} bytes is less than the {} of a row", spec.rowStride, rowBytes);
    return spec.rowStride == 0 ? rowBytes : spec.rowStride;
}

void noteLeftover(Tensor& tensor, Index leftover) {
    if (leftover > 0)
        tensor.notes.push_back(fmt::format("{} left over at the end of the file.", counted(leftover, "byte")));
}

Tensor readYuv(const Bytes& data, const DumpSpec& spec, YuvFormat format) {
    if (spec.shape.size() != 2 || spec.shape[0] % 2 != 0 || spec.shape[1] % 2 != 0)
        reject("{} needs a shape of an even height and an even width, not {}", nameOf(format), shapeText(spec.shape));
    const Shape shape = pictureShape(spec.shape[0], spec.shape[1], 3);
    const Index height = shape[0];
    const Index width = shape[1];
    const Index stride = strideOf(spec, width);
    const Index size = checkedProduct(stride, height / 2 * 3);
    const Index chromaParts = format == YuvFormat::I420 ? 2 : 1; // I420's chroma rows are half as long.
    requireSize(data, spec, size - (stride - width) / chromaParts, size);
    const Buffer rgb = decodeBuffer(DType::UInt8, shape);

    cv::Mat packed(static_cast<int>(height / 2 * 3), static_cast<int>(width), CV_8UC1);
    for (Index y = 0; y < height; ++y)
        std::memcpy(packed.data + y * width, data.data() + y * stride, width);
    for (Index y = 0; y < height / 2 * chromaParts; ++y)
        std::memcpy(packed.data + height * width + y * (width / chromaParts),
                    data.data() + height * stride + y * (stride / chromaParts), width / chromaParts);
    constexpr std::array kConversions{cv::COLOR_YUV2RGB_NV12, cv::COLOR_YUV2RGB_NV21, cv::COLOR_YUV2RGB_I420};
    cv::Mat converted(static_cast<int>(height), static_cast<int>(width), CV_8UC3, rgb.data());
    cv::cvtColor(packed, converted, kConversions[static_cast<std::size_t>(format)]);

    Tensor tensor = Tensor::packed(rgb.bytes(), {DType::UInt8}, shape);
    tensor.notes.push_back(fmt::format("Converted from {} to RGB (BT.601, limited range).", nameOf(format)));
    noteLeftover(tensor, data.size() - size);
    return tensor;
}

Tensor readPlain(const Bytes& data, const DumpSpec& spec, DType dtype) {
    const Shape& shape = spec.shape;
    const int rowAxis = Axes::of(Layout::None, shape).row();
    Shape strides(shape.size());
    Index size = sizeOf(dtype);
    Index rowPadding = 0;
    for (int axis = static_cast<int>(shape.size()) - 1; axis >= 0; --axis) {
        strides[axis] = axis == rowAxis ? strideOf(spec, size) : size;
        rowPadding += strides[axis] - size;
        size = checkedProduct(strides[axis], shape[axis]);
    }
    requireSize(data, spec, size - rowPadding, size);
    Tensor tensor = Tensor::strided(data, {dtype, spec.bigEndian}, shape, strides);
    noteLeftover(tensor, data.size() - size);
    return tensor;
}

} // namespace

std::string_view nameOf(YuvFormat format) {
    return kYuvNames[static_cast<std::size_t>(format)];
}

std::optional<YuvFormat> findYuvFormat(std::string_view name) {
    for (std::size_t at = 0; at < kYuvNames.size(); ++at)
        if (lowered(kYuvNames[at]) == lowered(name))
            return static_cast<YuvFormat>(at);
    return std::nullopt;
}

void DumpSpec::setType(std::string_view name) {
    yuv = findYuvFormat(name);
    dtype = yuv ? std::nullopt : std::optional(parseDType(name));
}

std::string DumpSpec::description() const {
    return fmt::format("{}{} {}{}", bigEndian ? "big-endian " : "",
                       yuv ? nameOf(*yuv) : nameOf(dtype.value_or(DType::UInt8)), shapeText(shape),
                       rowStride > 0 ? fmt::format(" in rows of {} bytes", rowStride) : "");
}

Index DumpSpec::width() const {
    return shape[Axes::of(Layout::None, shape).column()];
}

Shape DumpSpec::shapeAtWidth(Index newWidth, Index fileBytes) const {
    const Axes axes = Axes::of(Layout::None, shape);
    Shape sizes = shape;
    sizes[axes.column()] = newWidth;
    sizes[axes.row()] = 1;
    const auto rowAxis = sizes.begin() + axes.row();
    const Index rowBytes = std::max(byteCount(dtype.value_or(DType::UInt8), {rowAxis, sizes.end()}), rowStride);
    const Index rows = (fileBytes - offset) / rowBytes / elementCount({sizes.begin(), rowAxis});
    // A third of a camera frame's rows hold its chroma.
    *rowAxis = std::max<Index>(yuv ? rows / 3 * 2 : rows, 1);
    return sizes;
}

Shape parseShape(std::string_view text) {
    Shape shape;
    for (const std::string& word : split(text, ",xX()[] ")) {
        const auto size = parseInteger(word);
        if (!size || *size <= 0)
            reject("the shape '{}' is not a list of positive sizes such as 1,3,224,224", printable(text));
        shape.push_back(*size);
    }
    if (shape.empty())
        reject("the shape is empty; give sizes such as 1,3,224,224");
    return shape;
}

Tensor readDump(const Bytes& bytes, const DumpSpec& spec) {
    if (spec.offset > bytes.size())
        reject("the offset {} is past the file's {} bytes", spec.offset, bytes.size());
    const Bytes data = bytes.from(spec.offset);
    return spec.yuv ? readYuv(data, spec, *spec.yuv) : readPlain(data, spec, spec.dtype.value_or(DType::UInt8));
}

} // namespace ti
