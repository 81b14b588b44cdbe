#include "core/io/containers/pickle_metadata.hpp"

#include "core/base/limits.hpp"
#include "core/io/containers/npy_texts.hpp"
#include "core/io/containers/pickled_types.hpp"

#include <algorithm>

namespace ti {
namespace {

using Kind = PickleValue::Kind;

/// Keeps one byte more than the limit, so that `MetadataList` can tell whether the cut would split a UTF-8 character.
std::string_view boundedText(const PickleValue& value) {
    return value.asText().substr(0, MetadataList::kTextBytes + 1);
}

bool isPath(const PickleValue& value) {
    return value.calleeName().ends_with("PosixPath") || value.calleeName().ends_with("WindowsPath");
}

/// A pathlib path is pickled as its parts. The root part already ends in a separator.
std::string pathText(const PickleValue& path) {
    const char separator = path.calleeName().ends_with("WindowsPath") ? '\\' : '/';
    if (std::ssize(path.arguments->items) > limits::kNesting)
        reject("a path of more than {} parts", limits::kNesting);
    std::string text;
    for (const PickleValue* part : path.arguments->items) {
        if (std::ssize(text) > MetadataList::kTextBytes)
            break;
        if (!text.empty() && text.back() != separator)
            text += separator;
        text += boundedText(*part);
    }
    return text;
}

/// Whether to look for metadata inside the value. The arguments of a call that builds a tensor, an array, a dtype or
/// bytes are not the user's data.
bool hasMembers(const PickleValue& value) {
    if (value.kind != Kind::Call)
        return value.kind == Kind::Sequence || value.kind == Kind::Dict;
    const std::string_view function = value.calleeName();
    return !function.starts_with('_') && function != "dtype" && function != "encode" && function != "scalar";
}

class MetadataWalker {
public:
    explicit MetadataWalker(MetadataList& metadata) : m_metadata(metadata) {}

    void walk(const PickleValue& value, const std::string& name) {
        if (m_metadata.isFull() || std::ranges::find(m_path, &value) != m_path.end())
            return;
        m_path.push_back(&value);
        try {
            collect(value, name);
        } catch (const InputError&) {
            m_metadata.countUnreadable();
        }
        m_path.pop_back();
    }

private:
    void collect(const PickleValue& value, const std::string& name) {
        MetadataValue collected{.name = name};
        const std::string_view function = value.calleeName();
        if (appendPlain(value, collected))
            m_metadata.add(collected);
        else if (function == "_reconstruct" && value.state != nullptr)
            collectArray(*value.state, name);
        else if (function == "_frombuffer") // (data, dtype, shape, order)
            m_metadata.add({name, textsOf(value.argument(1), integersOf(value.argument(2)), value.argument(0))});
        else if (hasMembers(value))
            collectMembers(value, name);
    }

    /// The state is (version, shape, dtype, is Fortran, data). For an object array, the data is a list.
    void collectArray(const PickleValue& state, const std::string& name) {
        const PickleValue& data = state.item(4);
        if (data.kind != Kind::Sequence)
            m_metadata.add({name, textsOf(state.item(2), integersOf(state.item(1)), data)});
        else if (state.items.size() == 5)
            walk(state.item(1).items.empty() ? data.item(0) : data, name);
    }

    void collectMembers(const PickleValue& value, const std::string& name) {
        if (!collectUniformList(value.items, name))
            for (Index at = 0; at < std::ssize(value.items) && !m_metadata.isFull(); ++at)
                walkMember(*value.items[at], name, std::to_string(at));
        for (Index at = 0; at + 1 < std::ssize(value.pairs) && !m_metadata.isFull(); at += 2)
            walkMember(*value.pairs[at + 1], name, keyText(*value.pairs[at], at / 2));
        // A dict's attributes are bookkeeping, such as the version of each module in a state_dict.
        if (value.kind != Kind::Call || !value.pairs.empty())
            return;
        walk(*value.arguments, name);
        if (value.state != nullptr)
            walk(*value.state, name);
    }

    void walkMember(const PickleValue& member, const std::string& parent, const std::string& key) {
        // Tensors make up most of a checkpoint and hold no metadata, so they are skipped before a name is built.
        const bool isTensor = member.calleeName().starts_with("_rebuild_");
        if (!isTensor && std::ssize(parent) + std::ssize(key) < limits::kNameBytes)
            walk(member, parent.empty() ? key : parent + "." + key);
    }

    /// Adds the list as a single `MetadataValue` if the items within the limit are all strings or all numbers. Returns
    /// whether it did.
    bool collectUniformList(const std::vector<const PickleValue*>& items, const std::string& name) {
        MetadataValue collected{.name = name};
        for (const PickleValue* item :
             std::span(items).first(std::min(std::ssize(items), MetadataList::kMostListItems)))
            if (!appendPlain(*item, collected) || (!collected.texts.empty() && !collected.numbers.empty()))
                return false;
        m_metadata.add(collected);
        return true;
    }

    bool appendPlain(const PickleValue& value, MetadataValue& collected) {
        if (value.kind == Kind::Integer)
            collected.numbers.push_back(static_cast<double>(value.integer));
        else if (value.kind == Kind::Real)
            collected.numbers.push_back(value.real);
        else if (value.kind == Kind::Text)
            collected.texts.emplace_back(boundedText(value));
        else if (isPath(value))
            collected.texts.push_back(pathText(value));
        else
            return value.calleeName() == "scalar" && appendScalar(value.argument(0), value.argument(1), collected);
        return true;
    }

    /// Appends a NumPy scalar, which is pickled as `scalar(dtype, bytes)`.
    bool appendScalar(const PickleValue& dtype, const PickleValue& data, MetadataValue& collected) {
        const NpyHeader header{descriptorOf(dtype)};
        // The dtype is checked first, because throwing an exception for each of a million dates would be slow.
        if (const auto number = findDType(&DTypeInfo::npyCode, header.descriptor.substr(1))) {
            collected.numbers.push_back(npyTensor(header, PickledBytes(data).first(sizeOf(*number)), {}).at(Shape{}));
            return true;
        }
        const std::vector<std::string> texts = textsOf(dtype, {}, data);
        collected.texts.insert(collected.texts.end(), texts.begin(), texts.end());
        return !texts.empty();
    }

    std::vector<std::string> textsOf(const PickleValue& dtype, const Shape& shape, const PickleValue& data) {
        return npyTexts({.descriptor = descriptorOf(dtype), .shape = shape}, m_metadata,
                        [&](Index count) { return PickledBytes(data).first(count); });
    }

    MetadataList& m_metadata;
    std::vector<const PickleValue*> m_path;
};

} // namespace

void collectPickledMetadata(const Pickle& pickle, const std::string& prefix, MetadataList& metadata) {
    MetadataWalker(metadata).walk(pickle.root(), prefix);
}

} // namespace ti
