#include "core/io/containers/pickle_tensors.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/io/containers/npy.hpp"

namespace ti {
namespace {

using Kind = PickleValue::Kind;

Shape integersOf(const PickleValue& tuple) {
    if (tuple.kind != Kind::Sequence || std::ssize(tuple.items) > limits::kRank)
        reject("damaged pickle: expected a shape of at most {} axes", limits::kRank);
    Shape values;
    for (const PickleValue* item : tuple.items)
        values.push_back(item->asInteger());
    return values;
}

DType storageDType(std::string_view storageClass) {
    if (storageClass == "UntypedStorage" || storageClass == "QUInt8Storage")
        return DType::UInt8;
    if (storageClass == "QInt8Storage")
        return DType::Int8;
    if (storageClass == "QInt32Storage")
        return DType::Int32;
    if (const auto dtype = findDType(&DTypeInfo::torchStorage, storageClass))
        return *dtype;
    reject("it holds {} ({}), and only real numbers can be inspected",
           storageClass.starts_with("Complex") ? "complex numbers" : "an unsupported type",
           printable(storageClass.substr(0, limits::kNameBytes)));
}

/// A view with torch's `neg` bit stands for the negatives of what it stores.
Tensor negated(const Tensor& tensor) {
    if (!isFloat(tensor.dtype()))
        reject("a negated view of integers is not supported");
    Tensor result = tensor.contiguous();
    const Index width = sizeOf(tensor.dtype());
    std::vector<std::byte> data(result.bytes.data(), result.bytes.data() + result.bytes.size());
    for (Index at = tensor.encoding.swapped ? 0 : width - 1; at < std::ssize(data); at += width)
        data[at] ^= std::byte{0x80};
    result.bytes = Bytes::owning(std::move(data));
    return result;
}

std::string quantizationNote(const PickleValue& scheme) {
    if (scheme.item(1).kind != Kind::Real)
        return "Quantized per channel; the stored integers are shown.";
    return fmt::format("Quantized with scale {} and zero point {}; the stored integers are shown.",
                       numberText(scheme.item(1).real), scheme.item(2).asInteger());
}

/// `_rebuild_tensor*(storage, offset, size, stride, ...)`, with the storage as ('storage', type, key, device, count).
Entry torchEntry(const std::string& name, std::string_view function, const PickleValue& arguments,
                 const TorchStorages& storages) {
    if (!storages.read)
        reject("a torch tensor inside a NumPy pickle is not read; save it with torch.save");
    const PickleValue& storage = arguments.item(0);
    const bool untyped = function == "_rebuild_tensor_v3";
    DType dtype = storageDType(storage.argument(1).asText());
    if (untyped) {
        const std::string_view dtypeName = arguments.item(6).asText().substr(0, limits::kNameBytes);
        const auto found = findDType(&DTypeInfo::name, dtypeName);
        if (!found)
            reject("its dtype {} is not supported", printable(dtypeName));
        dtype = *found;
    }
    const Shape shape = integersOf(arguments.item(2));
    Shape strides = integersOf(arguments.item(3));
    for (Index& stride : strides)
        stride = checkedProduct(stride, sizeOf(dtype));
    const Index offset = checkedProduct(arguments.item(1).asInteger(), sizeOf(dtype));
    const std::string key(storage.argument(2).asText().substr(0, limits::kNameBytes));
    const std::string device = printable(storage.argument(3).asText().substr(0, limits::kNameBytes));
    const PickleValue* neg = arguments.items.back()->find("neg");
    const bool negate = neg != nullptr && neg->integer != 0;
    const std::string note = function == "_rebuild_qtensor" ? quantizationNote(arguments.item(4)) : "";

    Entry entry = Entry::lazy(name, dtype, shape, [=](const Control& control) {
        Tensor tensor =
            Tensor::strided(storages.read(key, control).from(offset), {dtype, storages.bigEndian}, shape, strides);
        tensor.backend = Backend::Torch;
        tensor.device = device;
        if (!note.empty())
            tensor.notes.push_back(note);
        return negate ? negated(tensor) : tensor;
    });
    entry.device = device;
    return entry;
}

/// Protocol 2 has no bytes type, so it stores them as Latin-1 text encoded to UTF-8.
Bytes fromLatin1(const Bytes& text) {
    std::vector<std::uint8_t> raw;
    raw.reserve(text.size());
    for (ByteReader reader(text); reader.remaining() > 0;) {
        const Index lead = reader.u8();
        raw.push_back(static_cast<std::uint8_t>(lead < 0x80 ? lead : lead % 4 * 64 + reader.u8() % 64));
    }
    return Bytes::owning(std::move(raw));
}

std::string descriptorOf(const PickleValue& dtype) {
    const std::string code(dtype.argument(0).asText().substr(0, limits::kNameBytes));
    const bool bigEndian = dtype.state != nullptr && dtype.state->item(1).asText() == ">";
    return (bigEndian ? ">" : "<") + (code == "bfloat16" ? "V2" : code);
}

Entry numpyEntry(const std::string& name, const NpyHeader& header, const PickleValue& data) {
    const bool latin1 = data.calleeName() == "encode";
    const Bytes stored = latin1 ? data.argument(0).bytes : data.bytes;
    return Entry::lazy(name, npyEncoding(header.descriptor, {}).dtype, header.shape,
                       [=](const Control&) { return npyTensor(header, latin1 ? fromLatin1(stored) : stored, {}); });
}

class Walker {
public:
    Walker(const TorchStorages& storages, Entries& entries) : m_storages(storages), m_entries(entries) {}

    void walk(const PickleValue& value, const std::string& name) {
        // Shared values are visited once for each way to them, which a hostile file makes exponential.
        if (++m_visits > 2 * limits::kPickleValues)
            reject("a pickle with more than the limit of {} values", limits::kPickleValues);
        if (isLeaf(value) || std::ranges::find(m_path, &value) != m_path.end())
            return;
        if (std::ssize(m_path) >= limits::kNesting)
            reject("nested deeper than the limit of {} levels", limits::kNesting);
        m_path.push_back(&value);
        if (!appendIfArray(value, name))
            walkChildren(value, name);
        m_path.pop_back();
    }

private:
    static bool isLeaf(const PickleValue& value) {
        return value.kind != Kind::Sequence && value.kind != Kind::Dict && value.kind != Kind::Call;
    }

    static std::string childName(const std::string& parent, std::string_view key) {
        if (std::ssize(parent) + std::ssize(key) > limits::kNameBytes)
            reject("an entry's name is longer than the limit of {} bytes", limits::kNameBytes);
        return parent.empty() ? std::string(key) : parent + "." + std::string(key);
    }

    void walkChildren(const PickleValue& value, const std::string& name) {
        m_visits += std::ssize(value.items) + std::ssize(value.pairs) / 2;
        for (Index at = 0; at < std::ssize(value.items); ++at)
            if (!isLeaf(*value.items[at]))
                walk(*value.items[at], childName(name, std::to_string(at)));
        for (Index at = 0; at + 1 < std::ssize(value.pairs); at += 2) {
            if (isLeaf(*value.pairs[at + 1]))
                continue;
            const PickleValue& key = *value.pairs[at];
            const bool textual = key.kind == Kind::Text || key.kind == Kind::Binary;
            const std::string number = std::to_string(key.kind == Kind::Integer ? key.integer : at / 2);
            walk(*value.pairs[at + 1], childName(name, textual ? key.asText() : number));
        }
        if (value.kind != Kind::Call)
            return;
        const bool parameter = value.calleeName().starts_with("_rebuild_parameter");
        walk(parameter ? value.argument(0) : *value.arguments, name);
        if (value.state != nullptr)
            walk(*value.state, name);
    }

    bool appendIfArray(const PickleValue& value, const std::string& name) {
        std::string_view function = value.calleeName();
        if (function == "_reconstruct" && value.state != nullptr && value.state->items.size() == 5 &&
            value.state->item(4).kind == Kind::Sequence) {
            // An array of objects. With no axes it is how np.save wraps a dict.
            const PickleValue& objects = value.state->item(4);
            walk(value.state->item(1).items.empty() ? objects.item(0) : objects, name);
            return true;
        }
        const PickleValue* arguments = value.arguments;
        if (function.starts_with("_rebuild_from_type")) { // A subclass, such as tv_tensors.Image.
            function = value.argument(0).bytes.text();
            arguments = &value.argument(2);
        }
        const bool fromNumPy = (function == "_reconstruct" && value.state != nullptr) || function == "_frombuffer";
        const bool fromTorch = function.starts_with("_rebuild_") && !function.starts_with("_rebuild_parameter");
        if (!fromNumPy && !fromTorch)
            return false;
        Entry entry;
        try {
            entry = arrayEntry(name, function, *arguments, value.state);
        } catch (const InputError& error) {
            entry = Entry::unreadable(name, error.what());
        }
        append(m_entries, std::move(entry));
        return true;
    }

    [[nodiscard]] Entry arrayEntry(const std::string& name, std::string_view function, const PickleValue& arguments,
                                   const PickleValue* state) const {
        if (function == "_reconstruct" && state != nullptr) // The state is (version, shape, dtype, is Fortran, data).
            return numpyEntry(name,
                              {descriptorOf(state->item(2)), state->item(3).integer != 0, integersOf(state->item(1))},
                              state->item(4));
        if (function == "_frombuffer") { // (data, dtype, shape, order)
            const std::string_view order = arguments.item(3).asText();
            if (order != "C" && order != "F")
                reject("a NumPy array with permuted axes in a protocol 5 pickle is not read");
            return numpyEntry(name, {descriptorOf(arguments.item(1)), order == "F", integersOf(arguments.item(2))},
                              arguments.item(0));
        }
        if (function.starts_with("_rebuild_tensor") || function == "_rebuild_qtensor")
            return torchEntry(name, function, arguments, m_storages);
        reject("not a dense tensor with data (it is made by {})", printable(function.substr(0, limits::kNameBytes)));
    }

    const TorchStorages& m_storages;
    Entries& m_entries;
    std::vector<const PickleValue*> m_path;
    Index m_visits = 0;
};

} // namespace

void listPickledTensors(const Pickle& pickle, const TorchStorages& storages, const std::string& prefix,
                        Entries& entries) {
    Walker(storages, entries).walk(pickle.root(), prefix);
}

Index storageElementSize(std::string_view storageClass) {
    if (storageClass.starts_with("Complex"))
        return storageClass == "ComplexFloatStorage" ? 8 : 16;
    return sizeOf(storageDType(storageClass));
}

} // namespace ti
