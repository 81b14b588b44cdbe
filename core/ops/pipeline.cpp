#include "core/ops/pipeline.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/codegen/opencv.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/tensor/encode.hpp"

#include <map>
#include <utility>

namespace ti {
namespace {

/// A copy of `batch` in which `items` are those of `changed`.
Tensor withItemsReplaced(const Tensor& batch, const std::vector<Index>& items, const Tensor& changed) {
    Shape wanted = batch.shape;
    wanted[0] = std::ssize(items);
    if (changed.shape != wanted)
        reject("items of the shape {} cannot go back into a batch of {}", shapeText(changed.shape),
               shapeText(batch.shape));
    const Buffer buffer(byteCount(batch.dtype(), batch.shape));
    std::vector<double> values(elementCount({batch.shape.begin() + 1, batch.shape.end()}));
    const Index itemBytes = std::ssize(values) * sizeOf(batch.dtype());
    const auto copyItem = [&](const Tensor& packed, Index from, Index to) {
        const Index width = sizeOf(packed.dtype());
        readElements(packed.encoding, packed.first() + from * std::ssize(values) * width, width, values);
        writeElements(batch.dtype(), values, buffer.data() + to * itemBytes);
    };
    const Tensor packedBatch = batch.contiguous();
    for (Index item = 0; item < batch.shape[0]; ++item)
        copyItem(packedBatch, item, item);
    const Tensor packedChanged = changed.contiguous();
    for (Index at = 0; at < std::ssize(items); ++at)
        copyItem(packedChanged, at, items[at]);
    return batch.holding(buffer.bytes(), {batch.dtype()}, batch.shape);
}

/// Leaves out each line of Python that gives `mean` or `std` the value that it already has.
std::string withoutRepeatedConstants(const std::string& code) {
    std::vector<std::string> lines;
    std::map<std::string, std::string> definitions;
    for (const std::string& line : split(code, "\n")) {
        const std::string name = line.substr(0, line.find(" = "));
        const bool isConstant = name == "mean" || name == "std";
        if (!isConstant || std::exchange(definitions[name], line) != line)
            lines.push_back(line);
    }
    return joined(lines, "\n");
}

} // namespace

Pipeline& Pipeline::add(Op op) {
    m_ops.push_back(std::move(op));
    return *this;
}

Pipeline& Pipeline::add(const Pipeline& more) {
    m_ops.insert(m_ops.end(), more.m_ops.begin(), more.m_ops.end());
    return *this;
}

Tensor Pipeline::apply(const Tensor& tensor) const {
    if (m_items.empty())
        return applyToAll(tensor);
    return withItemsReplaced(tensor, m_items, applyToAll(op::Reorder{0, m_items}.apply(tensor)));
}

ImageView Pipeline::applyToItem(const ImageView& item) const {
    return empty() ? item : viewOf(apply(tensorOf(item)), Layout::CHW);
}

Tensor Pipeline::applyToAll(Tensor tensor) const {
    for (auto next = m_ops.begin(); next != m_ops.end();) {
        const auto first = next;
        next = std::find_if(first, m_ops.end(), [](const Op& op) { return !op.m_self->isPointwise(); });
        try {
            if (next == first) {
                tensor = first->m_self->apply(tensor);
                ++next;
            } else {
                tensor = mapValues(tensor, {first, next});
            }
        } catch (const InputError& error) {
            reject("cannot {}: {}", first->description(), error.what());
        }
    }
    return tensor;
}

Tensor Pipeline::mapValues(const Tensor& tensor, std::span<const Op> pointwise) {
    DType dtype = tensor.dtype();
    for (const Op& op : pointwise)
        dtype = op.m_self->resultType(dtype);
    const Buffer buffer(byteCount(dtype, tensor.shape));
    const bool scalar = tensor.rank() == 0;
    std::vector<double> row(scalar ? 1 : tensor.shape.back());
    std::uint8_t* out = buffer.data();
    forEachRow(tensor.shape, [&](const Shape& index) {
        readElements(tensor.encoding, tensor.address(index), scalar ? 0 : tensor.strides.back(), row);
        for (const Op& op : pointwise)
            op.m_self->mapRow(index, row);
        writeElements(dtype, row, out);
        out += std::ssize(row) * sizeOf(dtype);
    });
    return tensor.holding(buffer.bytes(), {dtype}, tensor.shape);
}

bool Pipeline::changesAnything() const {
    return std::ranges::any_of(m_ops, [](const Op& op) { return op.as<op::Comment>() == nullptr; });
}

bool Pipeline::isInvertible() const {
    return std::ranges::all_of(m_ops, [](const Op& op) { return op.inverse().has_value(); });
}

Pipeline Pipeline::inverse() const {
    Pipeline back;
    back.m_items = m_items;
    for (auto op = m_ops.rbegin(); op != m_ops.rend(); ++op)
        if (std::optional<Op> undoing = op->inverse())
            back.add(std::move(*undoing));
    return back;
}

std::string Pipeline::code(Dialect dialect) const {
    std::vector<std::string> lines;
    for (const Op& op : m_ops)
        lines.push_back(op.code(dialect));
    std::string body = withoutRepeatedConstants(joined(lines, "\n"));
    if (m_items.empty())
        return body;
    return dialect == Dialect::OpenCv ? opencv::onItems(body, m_items) : Python(dialect).onItems(body, m_items);
}

} // namespace ti
