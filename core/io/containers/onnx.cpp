#include "core/io/containers/onnx_tensor.hpp"
#include "core/io/readers.hpp"

namespace ti {

bool looksLikeOnnx(const Bytes& bytes) {
    // ONNX has no magic number, so the bytes must start like a TensorProto and parse completely.
    if (bytes.text().find_first_of("\x08\x0A\x10") != 0)
        return false;
    try {
        return !listOnnx(bytes, {}).empty();
    } catch (const InputError&) {
        return false;
    }
}

Entries listOnnx(const Bytes& bytes, const FormatHints& /*hints*/) {
    const OnnxTensor message = OnnxTensor::parse(bytes);
    Entries entries;
    append(entries, Entry::of(message.name, message.tensor()));
    return entries;
}

} // namespace ti
