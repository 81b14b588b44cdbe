#pragma once

#include "core/io/class_names.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/containers/pickle_tensors.hpp"
#include "core/io/dumps/dump_guess.hpp"
#include "core/io/images/tiff/tiff_series.hpp"
#include "core/io/metadata_list.hpp"
#include "core/io/readers.hpp"
#include "core/io/unsupported_formats.hpp"

namespace ti::test {

/// The bytes are the description of the first of six pages of 5 by 7. A series gives a tensor of its page numbers.
inline Entries listDescribedPages(const Bytes& bytes) {
    std::vector<ListedPage> pages(6, {TiffPage{.width = 7, .height = 5}});
    pages[0].description = bytes.text();
    Entries entries;
    for (const TiffSeries& series : describedSeries(pages))
        append(entries,
               Entry::of("", Tensor::packed(Bytes::owning(series.pages), {DType::Int64}, {std::ssize(series.pages)})));
    return entries;
}

/// The first bytes choose how the rest is read as camera frames. A height of 0 leaves all to the guess.
inline Entries listFrames(const Bytes& bytes) {
    ByteReader reader(bytes);
    const Index format = reader.u8();
    DumpSpec spec{.shape = {reader.u8(), reader.u8()}, .rowStride = reader.u8(), .planeHeight = reader.u8()};
    spec.fullRange = reader.u8() % 2 == 1;
    spec.offset = reader.position();
    if (format < std::ssize(allYuvFormats()))
        spec.yuv = allYuvFormats()[format].format;
    if (spec.shape[0] == 0)
        spec.shape.clear();
    return {Entry::of("", readDump(bytes, spec.isComplete() ? spec : guessDump(bytes, spec, format % 2 == 1).front()))};
}

inline Entries listWith(std::string_view parser, const Bytes& bytes) {
    MetadataList metadata;
    const FormatHints hints{.metadata = &metadata};
    if (parser == "names") {
        static_cast<void>(parseClassNames(bytes.text(), namesFormatOf("", bytes.text())));
        return {};
    }
    if (parser == "npy")
        return listNpy(bytes, hints);
    if (parser == "safetensors")
        return listSafetensors(bytes, hints);
    if (parser == "onnx")
        return listOnnx(bytes, {});
    if (parser == "zip")
        return listZip(bytes, hints);
    if (parser == "bmp")
        return looksLikeBmp(bytes) ? listBmp(bytes, {}) : Entries{};
    if (parser == "tiff")
        return listDescribedPages(bytes);
    if (parser == "frames")
        return listFrames(bytes);
    if (parser == "dumped") {
        rejectUnreadFormats(bytes);
        return looksLikePickle(bytes) ? listPickle(bytes, hints) : Entries{};
    }
    if (looksLikeLegacyTorch(bytes))
        return listLegacyTorch(bytes, hints);
    ByteReader reader(bytes);
    Entries entries;
    listPickledTensors(Pickle(reader), {[&bytes](const std::string&, const Control&) { return bytes; }}, "", entries,
                       &metadata);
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
