#include "core/io/containers/npy.hpp"

#include "core/base/english.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/io/byte_reader.hpp"
#include "core/io/files/output_kind.hpp"
#include "core/io/metadata_list.hpp"

#include "core/base/user_options.hpp"
#include "core/io/containers/pickle_tensors.hpp"

namespace ti {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

/// Reads the header's Python literal: a dict with the keys descr, fortran_order and shape.
class HeaderParser {
public:
    explicit HeaderParser(std::string_view text) : m_text(text) {}

    NpyHeader parse() {
        NpyHeader header;
        std::vector<std::string> keys;
        expect("{");
        while (!accept("}")) {
            keys.push_back(quoted());
            expect(":");
            if (keys.back() == "descr")
                header.descriptor = descriptor();
            else if (keys.back() == "fortran_order")
                header.fortranOrder = boolean();
            else if (keys.back() == "shape")
                header.shape = shape();
            else
                reject("damaged .npy header: unknown key '{}'", printable(keys.back()));
            accept(",");
        }
        std::ranges::sort(keys);
        if (keys != std::vector<std::string>{"descr", "fortran_order", "shape"})
            reject("damaged .npy header: it needs descr, fortran_order and shape, once each");
        return header;
    }

private:
    bool accept(std::string_view token) {
        m_text.remove_prefix(std::min(m_text.find_first_not_of(" \t\r\n"), m_text.size()));
        if (!m_text.starts_with(token))
            return false;
        m_text.remove_prefix(token.size());
        return true;
    }

    [[noreturn]] void fail(std::string_view expected) const {
        reject("damaged .npy header: expected {} at \"{}\"", expected, printable(m_text.substr(0, 20)));
    }

    void expect(std::string_view token) {
        if (!accept(token))
            fail(token);
    }

    std::string quoted() {
        accept("u"); // Python 2's prefix.
        const bool single = accept("'");
        const bool opened = single || accept("\"");
        const std::size_t end = m_text.find(single ? '\'' : '"');
        if (!opened || end == std::string_view::npos)
            fail("a quoted word");
        std::string word(m_text.substr(0, end));
        m_text.remove_prefix(end + 1);
        return word;
    }

    std::string descriptor() {
        if (!accept("["))
            return quoted();
        for (int depth = 1; depth > 0;) {
            if (accept("["))
                ++depth;
            else if (accept("]"))
                --depth;
            else if (m_text.empty())
                fail("]");
            else if (m_text[0] == '\'' || m_text[0] == '"')
                quoted();
            else
                m_text.remove_prefix(1);
        }
        return "structured";
    }

    bool boolean() {
        if (accept("True"))
            return true;
        expect("False");
        return false;
    }

    Shape shape() {
        Shape sizes;
        expect("(");
        while (!accept(")")) {
            const std::string_view digits = m_text.substr(0, m_text.find_first_not_of("0123456789"));
            const auto size = parseInteger(digits);
            if (!size)
                fail("a size");
            sizes.push_back(*size);
            m_text.remove_prefix(digits.size());
            accept("L"); // Python 2's long integers.
            accept(",");
        }
        return sizes;
    }

    std::string_view m_text;
};

std::string_view unsupportedKind(char code) {
    switch (code) {
    case 'c': return "complex numbers";
    case 'U':
    case 'S':
    case 'a': return "strings";
    case 's':
    case 'V': return "structured records";
    case 'O': return "Python objects";
    case 'M':
    case 'm': return "dates or durations";
    case 'f': return "long doubles";
    default: return "an unknown type";
    }
}

/// Lists the array at the start of `bytes`, and returns its length in bytes, including the header.
Index listOneArray(const Bytes& bytes, const FormatHints& hints, const std::string& name, Entries& entries) {
    const NpyHeader header = parseNpyHeader(bytes);
    if (!header.holdsObjects()) {
        const Tensor tensor = npyTensor(header, bytes.from(header.dataOffset), hints);
        append(entries, Entry::of(name, tensor));
        return header.dataOffset + tensor.bytes.size();
    }
    ByteReader reader(bytes, header.dataOffset);
    const Pickle pickle(reader);
    const std::size_t before = entries.size();
    listPickledTensors(pickle, {}, name, entries, hints.metadata);
    if (entries.size() == before)
        reject("it holds Python objects, with no numeric array among them");
    return reader.position();
}

} // namespace

NpyHeader parseNpyHeader(const Bytes& bytes) {
    if (!looksLikeNpy(bytes))
        reject("not a .npy array");
    ByteReader reader(bytes, std::ssize(kMagic));
    const Index version = reader.u8();
    reader.skip(1);
    if (version < 1 || version > 3)
        reject(".npy format version {}; versions 1 to 3 are read", version);
    const Index length = version == 1 ? reader.u16() : reader.u32();
    if (length > limits::kNpyHeaderBytes)
        reject("a header of {} bytes, over the limit of {}", length, limits::kNpyHeaderBytes);
    NpyHeader header = HeaderParser(reader.take(length).text()).parse();
    header.dataOffset = reader.position();
    return header;
}

Encoding npyEncoding(std::string_view descriptor, const FormatHints& hints) {
    std::string_view code = descriptor;
    if (code.find_first_of("<>|=") == 0)
        code.remove_prefix(1);
    if (code == "V1") {
        if (!hints.dtype || sizeOf(*hints.dtype) != 1)
            reject("its dtype V1 may be any one-byte type; name it (float8_e4m3fn or float8_e5m2) with {}",
                   optionText(UserOption::DType));
        return {*hints.dtype};
    }
    const auto dtype = findDType(&DTypeInfo::npyCode, code);
    if (!dtype)
        reject("it holds {} (dtype {}), and only real numbers can be inspected",
               unsupportedKind(code.empty() ? ' ' : code[0]), printable(descriptor));
    return {*dtype, descriptor.starts_with('>')};
}

Tensor npyTensor(const NpyHeader& header, const Bytes& data, const FormatHints& hints) {
    const Encoding encoding = npyEncoding(header.descriptor, hints);
    Tensor tensor = header.fortranOrder ? Tensor::columnMajor(data, encoding, header.shape)
                                        : Tensor::packed(data, encoding, header.shape);
    if (encoding.dtype == DType::BFloat16)
        tensor.notes.emplace_back("The dtype is stored as V2, two bytes of no stated type; bfloat16 is assumed.");
    return tensor;
}

bool looksLikeNpy(const Bytes& bytes) {
    return bytes.text().starts_with(kMagic);
}

Entries listNpy(const Bytes& bytes, const FormatHints& hints) {
    Entries entries;
    const Index firstMetadataValue = hints.metadata != nullptr ? hints.metadata->size() : 0;
    Index offset = listOneArray(bytes, hints, "", entries);
    if (offset == bytes.size())
        return entries;
    if (!looksLikeNpy(bytes.from(offset))) {
        for (Entry& entry : entries)
            entry.addNote(
                fmt::format("{} after the array are not part of it.", counted(bytes.size() - offset, "byte")));
        return entries;
    }
    // np.save was called several times on one file handle, so the arrays are numbered.
    for (Entry& entry : entries)
        entry.name = entry.name.empty() ? "0" : "0." + entry.name;
    if (hints.metadata != nullptr)
        hints.metadata->nestUnder("0", firstMetadataValue);
    for (Index number = 1; offset < bytes.size(); ++number) {
        try {
            offset += listOneArray(bytes.from(offset), hints, std::to_string(number), entries);
        } catch (const InputError& error) {
            append(entries, Entry::unreadable(std::to_string(number), error.what()));
            break;
        }
    }
    return entries;
}

NpyParts npyPartsOf(const Tensor& tensor) {
    Tensor saved = tensor.contiguous();
    if (!isNativeNumPyDType(saved.dtype())) {
        std::vector<float> values(saved.size());
        readElements(saved.encoding, saved.bytes.data(), sizeOf(saved.dtype()), values);
        saved = Tensor::ofFloats(std::move(values), tensor.shape);
    }
    const char byteOrder = saved.encoding.swapped ? '>' : '<';
    const char order = sizeOf(saved.dtype()) == 1 ? '|' : byteOrder;
    std::string literal = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': {}{}", order,
                                      infoOf(saved.dtype()).npyCode, shapeText(saved.shape), kOwnNpyHeaderEnd);
    constexpr std::size_t kPreamble = 10;
    constexpr std::size_t kAlignment = 64;
    literal.append(kAlignment - 1 - (kPreamble + literal.size()) % kAlignment, ' ').push_back('\n');
    const std::string versionAndLength{1, 0, static_cast<char>(literal.size() % 256),
                                       static_cast<char>(literal.size() / 256)};
    return {std::string(kMagic) + versionAndLength + literal, saved.bytes};
}

} // namespace ti
