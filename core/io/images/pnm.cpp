#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/byte_reader.hpp"
#include "core/io/images/image.hpp"
#include "core/io/readers.hpp"

#include <cmath>

// PBM, PGM, PPM and PFM are decoded here because OpenCV rescales their samples.
namespace ti {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

/// The next word, of at most `longest` characters, after any space and comments.
std::string_view nextWord(ByteReader& reader, std::size_t longest = 64) {
    while (reader.rest().substr(0, 1).find_first_of(" \t\r\n#") == 0) {
        if (reader.u8() == '#')
            reader.line();
    }
    const std::string_view ahead = reader.rest().substr(0, longest);
    const std::string_view word = ahead.substr(0, ahead.find_first_of(kSpace));
    reader.skip(std::ssize(word));
    return word;
}

Index nextInteger(ByteReader& reader, std::size_t longest = 64) {
    const std::string_view word = nextWord(reader, longest);
    const auto value = parseInteger(word);
    if (!value || *value < 0)
        reject("damaged PNM: {}",
               word.empty() ? "the file is cut short" : "expected a number, found " + printable(word));
    return *value;
}

Tensor readFloats(ByteReader& reader, const Shape& shape) {
    const auto scale = parseNumber(nextWord(reader));
    if (!scale || *scale == 0)
        reject("damaged PFM: its scale is not a number other than 0");
    reader.skip(1);
    const Bytes stored = reader.take(byteCount(DType::Float32, shape));
    const Buffer buffer = decodeBuffer(DType::Float32, shape);
    const Index rowBytes = buffer.size() / shape[0];
    for (Index y = 0; y < shape[0]; ++y) // Rows are stored from the bottom up.
        std::memcpy(buffer.data() + y * rowBytes, stored.data() + (shape[0] - 1 - y) * rowBytes, rowBytes);
    Tensor tensor = imageTensor(buffer.bytes(), {DType::Float32, *scale > 0}, shape, {});
    if (std::abs(*scale) != 1)
        tensor.notes.push_back(fmt::format("The file's scale of {} is not applied.", numberText(std::abs(*scale))));
    return tensor;
}

Tensor readIntegers(ByteReader& reader, char kind, const Shape& shape, const Control& control) {
    const bool bitmap = kind == '1' || kind == '4';
    const Index white = bitmap ? 1 : nextInteger(reader);
    if (white < 1 || white > 0xFFFF)
        reject("damaged PNM: its largest value is given as {}", white);
    const DType dtype = white > 255 ? DType::UInt16 : DType::UInt8;
    ImageFileInfo info;
    info.white = white == 255 ? 0 : static_cast<double>(white);
    reader.skip(1);
    if (kind == '5' || kind == '6')
        return imageTensor(reader.take(byteCount(dtype, shape)), {dtype, true}, shape, info);

    const Buffer buffer = decodeBuffer(dtype, shape);
    const Index rowBytes = ceilDiv(shape[1], 8);
    const Bytes packed = kind == '4' ? reader.take(rowBytes * shape[0]) : Bytes();
    const Index count = elementCount(shape);
    const int mostDigits = bitmap ? 1 : 64; // The samples of a bitmap need no space between them.
    for (Index at = 0; at < count; ++at) {
        if (at % shape[1] == 0)
            control.checkpoint(at, count);
        Index value = kind == '4' ? packedSample(packed.octets() + at / shape[1] * rowBytes, at % shape[1], 1)
                                  : nextInteger(reader, mostDigits);
        if (value > white)
            reject("damaged PNM: the sample {} is above its largest value of {}", value, white);
        value = bitmap ? 1 - value : value;
        std::memcpy(buffer.data() + at * sizeOf(dtype), &value, sizeOf(dtype));
    }
    Tensor tensor = imageTensor(buffer.bytes(), {dtype}, shape, info);
    if (bitmap)
        tensor.notes.emplace_back("PBM stores black as 1; it is given as 0, as Pillow and OpenCV do.");
    return tensor;
}

} // namespace

bool looksLikePnm(const Bytes& bytes) {
    const std::string_view text = bytes.text().substr(0, 64);
    if (text.size() < 4 || text[0] != 'P' || text.find_first_of("123456fF") != 1 || text.find_first_of(kSpace) != 2)
        return false;
    return trimmed(text.substr(3)).find_first_of("#0123456789") == 0;
}

Entries listPnm(const Bytes& bytes, const FormatHints& hints) {
    const char kind = bytes.text()[1];
    ByteReader reader(bytes, 2);
    const Index width = nextInteger(reader);
    const bool isColour = kind == '3' || kind == '6' || kind == 'F';
    const Shape shape = imageShape(nextInteger(reader), width, isColour ? 3 : 1);
    if (kind == 'f' || kind == 'F')
        return {Entry::of("", readFloats(reader, shape))};
    return {Entry::of("", readIntegers(reader, kind, shape, hints.control))};
}

} // namespace ti
