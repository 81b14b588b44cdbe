#pragma once

#include "core/io/containers/npy.hpp"
#include "core/io/containers/pickle_tensors.hpp"
#include "core/io/readers.hpp"

namespace ti::test {

inline Entries listWith(std::string_view parser, const Bytes& bytes) {
    if (parser == "npy")
        return listNpy(bytes, {});
    if (parser == "safetensors")
        return listSafetensors(bytes, {});
    if (parser == "onnx")
        return listOnnx(bytes, {});
    if (parser == "zip")
        return listZip(bytes, {});
    if (parser == "bmp")
        return looksLikeBmp(bytes) ? listBmp(bytes, {}) : Entries{};
    if (looksLikeLegacyTorch(bytes))
        return listLegacyTorch(bytes, {});
    ByteReader reader(bytes);
    Entries entries;
    listPickledTensors(Pickle(reader), {[&bytes](const std::string&, const Control&) { return bytes; }}, "", entries);
    return entries;
}

/// Lists, loads and touches the far corner of every tensor. Returns how many could be read; a rejection is fine,
/// and anything else is a bug.
inline Index exercise(std::string_view parser, const Bytes& bytes) {
    Index read = 0;
    try {
        for (const Entry& entry : listWith(parser, bytes)) {
            // A view of a few bytes may stand for gigabytes, which is legal but slow.
            if (!entry.problem.empty() || elementCount(entry.shape) > 1 << 20)
                continue;
            const Tensor tensor = entry.load({});
            const volatile double last = tensor.size() > 0 ? tensor.at(unravel(tensor.size() - 1, tensor.shape)) : 0;
            static_cast<void>(last);
            ++read;
        }
    } catch (const InputError&) {
        return read;
    }
    return read;
}

} // namespace ti::test
