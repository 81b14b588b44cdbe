#include "core/base/text.hpp"
#include "core/io/containers/pickle_tensors.hpp"
#include "core/io/containers/zip.hpp"
#include "core/io/readers.hpp"

#include <map>

namespace ti {
namespace {

constexpr std::string_view kPickleName = "/data.pkl";
/// The first pickle of a legacy file holds this number.
constexpr std::string_view kLegacyMagic = "\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19";

const ZipMember* findPickle(const ZipArchive& archive) {
    const auto found = std::ranges::find_if(archive.members(), [](const ZipMember& member) {
        return member.name.ends_with(kPickleName) && std::ranges::count(member.name, '/') == 1;
    });
    return found == archive.members().end() ? nullptr : &*found;
}

} // namespace

bool isTorchArchive(const ZipArchive& archive) {
    return findPickle(archive) != nullptr;
}

Entries listTorchArchive(const std::shared_ptr<const ZipArchive>& archive, const FormatHints& hints) {
    const ZipMember& pickled = *findPickle(*archive);
    const std::string prefix = pickled.name.substr(0, pickled.name.find('/') + 1);
    const auto members = std::make_shared<std::map<std::string, const ZipMember*>>();
    for (const ZipMember& member : archive->members())
        if (member.name.starts_with(prefix))
            (*members)[member.name.substr(prefix.size())] = &member;

    TorchStorages storages;
    storages.bigEndian = members->contains("byteorder") && archive->read(*members->at("byteorder"), {}).text() == "big";
    storages.read = [archive, members](const std::string& key, const Control& control) {
        const auto found = members->find("data/" + key);
        if (found == members->end())
            reject("damaged: its storage '{}' is missing from the archive", printable(key));
        return archive->read(*found->second, control);
    };
    ByteReader reader(archive->read(pickled, hints.control.silent()));
    Entries entries;
    listPickledTensors(Pickle(reader), storages, "", entries);
    if (entries.empty() && members->contains("constants.pkl"))
        reject("a TorchScript program with no tensors in it");
    return entries;
}

bool looksLikeLegacyTorch(const Bytes& bytes) {
    constexpr std::size_t kWithFrameHeader = 32;
    return bytes.text().starts_with('\x80') &&
           bytes.text().substr(0, kWithFrameHeader).find(kLegacyMagic) != std::string_view::npos;
}

Entries listLegacyTorch(const Bytes& bytes, const FormatHints& /*hints*/) {
    ByteReader reader(bytes);
    const Pickle magic(reader);
    const Pickle protocol(reader);
    const Pickle system(reader);
    const Pickle content(reader);
    const Pickle keys(reader);

    // The storages follow one another, each with a count of elements whose size only its persistent id tells.
    std::map<std::string_view, std::string_view> classes;
    for (const PickleValue& value : content.values())
        if (value.kind == PickleValue::Kind::PersistentId && value.argument(0).asText() == "storage")
            classes[value.argument(2).asText()] = value.argument(1).asText();
    const auto data = std::make_shared<std::map<std::string, Bytes>>();
    for (const PickleValue* key : keys.root().items) {
        const Index size = checkedProduct(reader.i64(), storageElementSize(classes[key->asText()]));
        (*data)[std::string(key->asText())] = reader.take(size);
    }

    TorchStorages storages;
    storages.read = [data](const std::string& key, const Control&) {
        if (!data->contains(key))
            reject("damaged: its storage '{}' is missing from the file", printable(key));
        return data->at(key);
    };
    Entries entries;
    listPickledTensors(content, storages, "", entries);
    return entries;
}

} // namespace ti
