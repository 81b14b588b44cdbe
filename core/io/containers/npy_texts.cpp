#include "core/io/containers/npy_texts.hpp"

#include "core/base/number_text.hpp"
#include "core/io/byte_reader.hpp"

#include <utf8/unchecked.h>

namespace ti {
namespace {

constexpr Index kUtf32Bytes = 4;

std::string fromUtf32(const Bytes& bytes, bool bigEndian) {
    constexpr Index kLastPoint = 0x10FFFF;
    constexpr Index kReplacement = 0xFFFD;
    std::string text;
    for (ByteReader reader(bytes, 0, bigEndian); reader.remaining() > 0;) {
        const Index point = reader.u32();
        utf8::unchecked::append(point <= kLastPoint ? point : kReplacement, std::back_inserter(text));
    }
    return text;
}

} // namespace

std::vector<std::string> npyTexts(const NpyHeader& header, MetadataList& metadata,
                                  const std::function<Bytes(Index)>& read) {
    std::string_view code = header.descriptor;
    if (code.find_first_of("<>|=") == 0)
        code.remove_prefix(1);
    const bool wide = code.starts_with('U');
    if ((!wide && !code.starts_with('S')) || header.shape.size() > 1)
        return {};
    const Index letters = parseInteger(code.substr(1)).value_or(0);
    const Index count = header.shape.empty() ? 1 : std::min(header.shape[0], MetadataList::kMostListItems);
    if (letters <= 0 || letters > MetadataList::kBytes || count <= 0)
        return {};
    const Index width = wide ? letters * kUtf32Bytes : letters;
    const Index allowed = metadata.allowReading(count * width);
    if (allowed < width)
        return {};

    const Bytes data = read(allowed);
    std::vector<std::string> texts;
    for (Index at = 0; at + width <= std::min(allowed, data.size()); at += width) {
        const Bytes item = data.slice(at, width);
        std::string text = wide ? fromUtf32(item, header.descriptor.starts_with('>')) : std::string(item.text());
        text.erase(text.find_last_not_of('\0') + 1); // NumPy pads with zeros.
        texts.push_back(std::move(text));
    }
    return texts;
}

} // namespace ti
