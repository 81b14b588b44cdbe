#include "core/io/containers/pickle_tensors.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/io/containers/legacy_torch.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/containers/pickle_metadata.hpp"
#include "core/io/containers/pickled_types.hpp"
#include "core/io/quantization.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace ti {
namespace {

using Kind = PickleValue::Kind;

constexpr std::string_view kMaskedArray = "_mareconstruct";
constexpr std::string_view kJaxArray = "_reconstruct_array";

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

struct Storage {
    std::string type;
    std::string device;
    std::function<Bytes(const Control&)> read;
    bool bigEndian = false;
};

/// Reads the persistent id, which is ('storage', type, key, device, count).
Storage storageWithId(const PickleValue& id, const TorchStorages& storages) {
    if (!storages.read)
        reject("the data of this torch tensor is not in the pickle; open the file that torch.save wrote");
    const auto field = [&](Index number) {
        return std::string(id.argument(number).asText().substr(0, limits::kNameBytes));
    };
    return {field(1), printable(field(3)),
            [read = storages.read, key = field(2)](const Control& control) { return read(key, control); },
            storages.bigEndian};
}

/// Outside torch.save, a storage is pickled as a whole legacy file.
Storage embeddedStorage(const Bytes& bytes) {
    const LegacyTorchFile file(bytes);
    if (file.storages().size() != 1)
        reject("damaged pickle: expected one storage, and found {}", file.storages().size());
    return storageWithId(file.content().root(), {[data = file.storages().begin()->second](
                                                     const std::string&, const Control&) { return data; }});
}

/// Reads a call of `_rebuild_tensor*(storage, offset, size, stride, ...)`.
Entry torchEntry(const std::string& name, std::string_view function, const PickleValue& arguments,
                 const Storage& storage) {
    const bool untyped = function == "_rebuild_tensor_v3";
    DType dtype = storageDType(storage.type);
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
    const PickleValue* neg = arguments.items.back()->find("neg");
    const bool negate = neg != nullptr && neg->integer != 0;

    Entry entry = Entry::lazy(name, dtype, shape, [=](const Control& control) {
        Tensor tensor = Tensor::strided(storage.read(control).from(offset), {dtype, storage.bigEndian}, shape, strides);
        tensor.backend = Backend::Torch;
        tensor.device = storage.device;
        return negate ? negated(tensor) : tensor;
    });
    entry.device = storage.device;
    return entry;
}

Entry numpyEntry(const std::string& name, const NpyHeader& header, const PickleValue& data, Backend backend) {
    return Entry::lazy(name, npyEncoding(header.descriptor, {}).dtype, header.shape,
                       [header, stored = PickledBytes(data), backend](const Control&) {
                           Tensor tensor = npyTensor(header, stored.decoded(), {});
                           tensor.backend = backend;
                           return tensor;
                       });
}

/// The state of `_reconstruct` is (version, shape, dtype, is Fortran, data).
Entry reconstructedEntry(const std::string& name, const PickleValue& state, Backend backend) {
    const NpyHeader header{descriptorOf(state.item(2)), state.item(3).integer != 0, integersOf(state.item(1))};
    return numpyEntry(name, header, state.item(4), backend);
}

Shape permuted(const Shape& values, const Shape& order) {
    Shape result;
    for (const Index axis : order)
        result.push_back(values[axis]);
    return result;
}

/// Reads protocol 5's `_frombuffer(data, dtype, shape, order[, axes])`. With order K, the array is stored in C order
/// and then transposed by the axes.
Entry bufferEntry(const std::string& name, const PickleValue& arguments) {
    const std::string_view order = arguments.item(3).asText();
    const NpyHeader header{descriptorOf(arguments.item(1)), order == "F", integersOf(arguments.item(2))};
    Entry stored = numpyEntry(name, header, arguments.item(0), Backend::NumPy);
    if (order == "C" || order == "F")
        return stored;
    const Shape axes = integersOf(arguments.item(4));
    if (order != "K" || !std::ranges::is_permutation(axes, countingUp(std::ssize(header.shape))))
        reject("damaged pickle: {} is not a permutation of the axes of {}", shapeText(axes), shapeText(header.shape));
    return Entry::lazy(name, stored.dtype, permuted(header.shape, axes),
                       [load = stored.load, axes](const Control& control) {
                           Tensor tensor = load(control);
                           tensor.shape = permuted(tensor.shape, axes);
                           tensor.strides = permuted(tensor.strides, axes);
                           return tensor;
                       });
}

/// Reads the arguments of `_rebuild_from_type`, which are (function, class, the function's arguments, attributes).
std::string tvTensorDescription(const PickleValue& arguments) {
    constexpr std::array<std::string_view, 5> kClasses{"BoundingBoxes", "Image", "KeyPoints", "Mask", "Video"};
    const std::string_view type = arguments.item(1).bytes.text();
    if (std::ranges::count(kClasses, type) == 0)
        return {};
    // An enum is pickled as Class(value) or as getattr(Class, name), and a format's value is its name.
    const PickleValue* format = arguments.items.back()->find("format");
    if (format == nullptr || format->kind != Kind::Call || format->arguments->items.empty())
        return std::string(type);
    const std::string_view formatName = format->arguments->items.back()->bytes.text();
    return fmt::format("{} {}", type, printable(formatName.substr(0, limits::kNameBytes)));
}

class TensorWalker {
public:
    TensorWalker(const TorchStorages& storages, Entries& entries) : m_storages(storages), m_entries(entries) {}

    void walk(const PickleValue& value, const std::string& name) {
        // A shared value is visited once for each path to it, and a hostile file can have exponentially many paths.
        if (++m_visits > 2 * limits::kPickleValues)
            reject("a pickle with more than the limit of {} values", limits::kPickleValues);
        if (isLeaf(value) || std::ranges::find(m_path, &value) != m_path.end())
            return;
        if (std::ssize(m_path) >= limits::kNesting)
            reject("nested deeper than the limit of {} levels", limits::kNesting);
        m_path.push_back(&value);
        if (!appendIfArray(value, name)) {
            const Container outer = m_container;
            enterContainer(value, name);
            walkChildren(value, name);
            m_container = outer;
        }
        m_path.pop_back();
    }

    [[nodiscard]] Index visits() const { return m_visits; }

private:
    /// The dict, or the outermost torch module, that holds the values being visited. Its name becomes `Entry::owner`.
    struct Container {
        std::string_view name;
        bool isModule = false;
    };

    void enterContainer(const PickleValue& value, const std::string& name) {
        if (m_container.isModule)
            return;
        const bool isModule = value.state != nullptr && value.state->find("training") != nullptr;
        if (isModule || !value.pairs.empty())
            m_container = {name, isModule};
    }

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
            walk(*value.pairs[at + 1], childName(name, keyText(*value.pairs[at], at / 2)));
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
        const bool hasArrayState =
            function == "_reconstruct" && value.state != nullptr && value.state->items.size() == 5;
        if (hasArrayState && value.state->item(4).kind == Kind::Sequence) {
            // This is an object array. np.save wraps a dict in a 0-D object array.
            const PickleValue& objects = value.state->item(4);
            walk(value.state->item(1).items.empty() ? objects.item(0) : objects, name);
            return true;
        }
        const PickleValue* arguments = value.arguments;
        std::string description;
        if (function.starts_with("_rebuild_from_type")) { // A subclass, such as tv_tensors.Image.
            function = value.argument(0).bytes.text();
            arguments = &value.argument(2);
            description = tvTensorDescription(*value.arguments);
        }
        const bool fromNumPy = (function == "_reconstruct" && value.state != nullptr) || function == "_frombuffer";
        const bool fromTorch = function.starts_with("_rebuild_") && !function.starts_with("_rebuild_parameter");
        if (!fromNumPy && !fromTorch && function != kJaxArray && function != kMaskedArray)
            return false;
        Entry entry;
        try {
            entry = arrayEntry(name, function, *arguments, value.state);
        } catch (const InputError& error) {
            entry = Entry::unreadable(name, error.what());
        }
        entry.description = std::move(description);
        entry.owner = m_container.name;
        append(m_entries, std::move(entry));
        return true;
    }

    Storage storageOf(const PickleValue& value) {
        if (value.calleeName() != "_load_from_bytes")
            return storageWithId(value, m_storages);
        // The storage is parsed only once, however many tensors share it, and even if it is damaged.
        const PickledBytes file(value.argument(0));
        const auto [known, isNew] = m_embedded.try_emplace(file.identity());
        if (isNew)
            known->second = embeddedStorage(file.decoded());
        if (!known->second.read)
            reject("damaged pickle: its storage cannot be read");
        return known->second;
    }

    /// Loads a quantization parameter, which is one number or a tensor with one number for each channel.
    Entry::Loader numbersLoader(const PickleValue& value) {
        if (value.kind == Kind::Call)
            return torchEntry("", value.calleeName(), *value.arguments, storageOf(value.argument(0))).load;
        const double number = value.kind == Kind::Real ? value.real : static_cast<double>(value.asInteger());
        return Entry::of("", Tensor::packed(Bytes::owning(std::vector{number}), {DType::Float64}, {1})).load;
    }

    /// `scheme` is (kind, scales, zero points), followed by the axis for per-channel quantization.
    Entry quantizedEntry(Entry entry, const PickleValue& scheme) {
        const Index axis = scheme.items.size() > 3 ? scheme.item(3).asInteger() : 0;
        entry.load = [integers = entry.load, scales = numbersLoader(scheme.item(1)),
                      zeroPoints = numbersLoader(scheme.item(2)), axis](const Control& control) {
            Tensor tensor = integers(control);
            const auto valuesOf = [&](const Entry::Loader& load) {
                const Tensor numbers = load(control.silent());
                return numbers.size() <= std::max<Index>(tensor.size(), 1) ? numbers.values() : std::vector<double>();
            };
            setQuantization(tensor, {valuesOf(scales), valuesOf(zeroPoints), axis});
            return tensor;
        };
        return entry;
    }

    Entry arrayEntry(const std::string& name, std::string_view function, const PickleValue& arguments,
                     const PickleValue* state) {
        if (function == "_reconstruct" && state != nullptr)
            return reconstructedEntry(name, *state, Backend::NumPy);
        if (function == kJaxArray) // (NumPy's function, its arguments, NumPy's state, JAX's state)
            return reconstructedEntry(name, arguments.item(2), Backend::Jax);
        if (function == kMaskedArray)
            reject("a masked array is not supported; save its filled(np.nan)");
        if (function == "_frombuffer")
            return bufferEntry(name, arguments);
        if (function == "_rebuild_qtensor")
            return quantizedEntry(torchEntry(name, function, arguments, storageOf(arguments.item(0))),
                                  arguments.item(4));
        if (function.starts_with("_rebuild_tensor"))
            return torchEntry(name, function, arguments, storageOf(arguments.item(0)));
        reject("not a dense tensor with data (it is made by {})", printable(function.substr(0, limits::kNameBytes)));
    }

    const TorchStorages& m_storages;
    Entries& m_entries;
    std::vector<const PickleValue*> m_path;
    std::map<const void*, Storage> m_embedded;
    Container m_container;
    Index m_visits = 0;
};

} // namespace

Index listPickledTensors(const Pickle& pickle, const TorchStorages& storages, const std::string& prefix,
                         Entries& entries, MetadataList* metadata) {
    TensorWalker walker(storages, entries);
    walker.walk(pickle.root(), prefix);
    if (metadata != nullptr)
        collectPickledMetadata(pickle, prefix, *metadata);
    return walker.visits();
}

Index storageElementSize(std::string_view storageClass) {
    if (storageClass.starts_with("Complex"))
        return storageClass == "ComplexFloatStorage" ? 8 : 16;
    return sizeOf(storageDType(storageClass));
}

} // namespace ti
