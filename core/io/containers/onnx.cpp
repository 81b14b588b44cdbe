#include "core/io/containers/onnx_tensor.hpp"
#include "core/io/readers.hpp"

namespace ti {

bool looksLikeOnnx(const Bytes& bytes) {
    // With no magic number, only a message that starts like a tensor and parses whole counts.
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
