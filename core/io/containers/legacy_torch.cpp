#include "core/io/containers/legacy_torch.hpp"

#include "core/base/printable.hpp"
#include "core/io/containers/pickle_tensors.hpp"
#include "core/io/readers.hpp"

namespace ti {
namespace {

/// The first pickle of a legacy file holds this number.
constexpr std::string_view kLegacyMagic = "\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19";

} // namespace

LegacyTorchFile::LegacyTorchFile(const Bytes& bytes) {
    ByteReader reader(bytes);
    const Pickle magic(reader);
    const Pickle protocol(reader);
    const Pickle system(reader);
    m_content = std::make_unique<const Pickle>(reader);
    const Pickle keys(reader);

    // The storages follow one another, each preceded by its element count. The element size is only known from the
    // storage's persistent id.
    std::map<std::string_view, std::string_view> classes;
    for (const PickleValue& value : m_content->values())
        if (value.kind == PickleValue::Kind::PersistentId && value.argument(0).asText() == "storage")
            classes[value.argument(2).asText()] = value.argument(1).asText();
    for (const PickleValue* key : keys.root().items) {
        const Index size = checkedProduct(reader.i64(), storageElementSize(classes[key->asText()]));
        m_storages[std::string(key->asText())] = reader.take(size);
    }
}

bool looksLikeLegacyTorch(const Bytes& bytes) {
    constexpr std::size_t kWithFrameHeader = 32;
    return bytes.text().starts_with('\x80') &&
           bytes.text().substr(0, kWithFrameHeader).find(kLegacyMagic) != std::string_view::npos;
}

Entries listLegacyTorch(const Bytes& bytes, const FormatHints& hints) {
    const LegacyTorchFile file(bytes);
    const auto data = std::make_shared<const std::map<std::string, Bytes>>(file.storages());
    TorchStorages storages;
    storages.read = [data](const std::string& key, const Control&) {
        if (!data->contains(key))
            reject("damaged: its storage '{}' is missing from the file", printable(key));
        return data->at(key);
    };
    Entries entries;
    listPickledTensors(file.content(), storages, "", entries, hints.metadata);
    return entries;
}

} // namespace ti
