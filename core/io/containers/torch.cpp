#include "core/base/text.hpp"
#include "core/io/containers/pickle_tensors.hpp"
#include "core/io/containers/zip.hpp"
#include "core/io/readers.hpp"

#include <map>

namespace ti {
namespace {

constexpr std::string_view kPickleName = "/data.pkl";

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
    listPickledTensors(Pickle(reader), storages, "", entries, hints.asides);
    if (entries.empty() && members->contains("constants.pkl"))
        reject("a TorchScript program with no tensors in it");
    return entries;
}

} // namespace ti
