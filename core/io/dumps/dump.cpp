#include "core/io/dumps/dump.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/dumps/camera_frames.hpp"
#include "core/tensor/axes.hpp"
#include "core/tensor/layout.hpp"

namespace ti {
namespace {

void noteLeftover(Tensor& tensor, Index leftover) {
    if (leftover > 0)
        tensor.notes.push_back(fmt::format("{} left over at the end of the file.", counted(leftover, "byte")));
}

Tensor readPlain(const Bytes& data, const DumpSpec& spec, DType dtype) {
    const Shape& shape = spec.shape;
    const int rowAxis = Axes::of(Layout::None, shape).row();
    Shape strides(shape.size());
    Index size = sizeOf(dtype);
    Index rowPadding = 0;
    for (int axis = static_cast<int>(shape.size()) - 1; axis >= 0; --axis) {
        strides[axis] = axis == rowAxis ? spec.strideFor(size) : size;
        rowPadding += strides[axis] - size;
        size = checkedProduct(strides[axis], shape[axis]);
    }
    spec.requireSize(data.size(), size - rowPadding, size);
    Tensor tensor = Tensor::strided(data, {dtype, spec.bigEndian}, shape, strides);
    noteLeftover(tensor, data.size() - size);
    if (spec.fullRange || spec.planeHeight > 0)
        tensor.notes.emplace_back("The full range and the plane height are ignored, because they apply only to YUV.");
    return tensor;
}

} // namespace

void DumpSpec::setType(std::string_view name) {
    yuv = findYuvFormat(name);
    dtype = yuv ? std::nullopt : std::optional(parseDType(name));
}

std::string DumpSpec::description() const {
    return fmt::format("{}{} {}{}{}", bigEndian ? "big-endian " : "",
                       yuv ? nameOf(*yuv) : nameOf(dtype.value_or(DType::UInt8)), shapeText(shape),
                       rowStride > 0 ? fmt::format(" in rows of {} bytes", rowStride) : "",
                       planeHeight > 0 ? fmt::format(" with a luma plane of {} rows", planeHeight) : "");
}

Index DumpSpec::strideFor(Index rowBytes) const {
    if (rowStride != 0 && rowStride < rowBytes)
        reject("a row stride of {} bytes is less than the {} of a row", rowStride, rowBytes);
    return rowStride == 0 ? rowBytes : rowStride;
}

void DumpSpec::requireSize(Index size, Index least, Index most) const {
    if (size < least || (size > most && !allowLeftover))
        reject("{} needs {} bytes, and the file has {}{}", description(), most, size,
               offset > 0 ? " after the offset" : "");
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
    const bool interleaved = yuv && infoOf(*yuv).isInterleaved();
    const Index packedRow = byteCount(dtype.value_or(DType::UInt8), {rowAxis, sizes.end()});
    const Index rowBytes = std::max(interleaved ? 2 * packedRow : packedRow, rowStride);
    const Index rows = (fileBytes - offset) / rowBytes / elementCount({sizes.begin(), rowAxis});
    // A third of a 4:2:0 frame's rows hold its chroma.
    *rowAxis = std::max<Index>(yuv && !interleaved ? rows / 3 * 2 : rows, 1);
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
    if (!spec.yuv)
        return readPlain(data, spec, spec.dtype.value_or(DType::UInt8));
    const FrameLayout layout = FrameLayout::fitting(data, spec, *spec.yuv);
    Tensor tensor = readCameraFrames(data, layout, spec.fullRange);
    noteLeftover(tensor, data.size() - layout.frames * layout.frameBytes());
    return tensor;
}

} // namespace ti
