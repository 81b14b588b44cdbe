#include "core/base/printable.hpp"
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

    const bool bigEndian =
        members->contains("byteorder") && archive->read(*members->at("byteorder"), {}).text() == "big";
    Entries entries;
    // NAME.pkl keeps its tensors' data in the folder NAME.
    const auto listPart = [&](const std::string& part, const std::string& entryPrefix) {
        const auto read = [archive, members, part](const std::string& key, const Control& control) {
            const auto found = members->find(part + "/" + key);
            if (found == members->end())
                reject("damaged: its storage '{}' is missing from the archive", printable(key));
            return archive->read(*found->second, control);
        };
        ByteReader reader(archive->read(*members->at(part + ".pkl"), hints.control.silent()));
        listPickledTensors(Pickle(reader), {read, bigEndian}, entryPrefix, entries, hints.metadata);
    };
    listPart("data", "");
    if (!entries.empty() || !members->contains("constants.pkl"))
        return entries;
    listPart("constants", std::string(kFrozenConstants));
    if (entries.empty())
        reject("a TorchScript program with no tensors in it");
    return entries;
}

} // namespace ti
