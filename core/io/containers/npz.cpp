#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/containers/zip.hpp"
#include "core/io/readers.hpp"

namespace ti {
namespace {

NpyHeader peekHeader(const ZipArchive& archive, const ZipMember& member) {
    constexpr Index kUsualHeaderBytes = 512; // NumPy writes 128 unless the dtype is structured.
    try {
        return parseNpyHeader(archive.peek(member, kUsualHeaderBytes));
    } catch (const InputError&) {
        return parseNpyHeader(archive.peek(member, limits::kNpyHeaderBytes + kUsualHeaderBytes));
    }
}

Entries listMember(const std::shared_ptr<const ZipArchive>& archive, const ZipMember& member, const std::string& name,
                   const FormatHints& hints) {
    const NpyHeader header = peekHeader(*archive, member);
    if (header.holdsObjects()) {
        Entries inner = listNpy(archive->read(member, hints.control.silent()), hints);
        for (Entry& entry : inner)
            entry.name = entry.name.empty() ? name : name + "." + entry.name;
        return inner;
    }
    const auto load = [archive, member, header, dtype = hints.dtype](const Control& control) {
        return npyTensor(header, archive->read(member, control).from(header.dataOffset), {dtype});
    };
    return {Entry::lazy(name, npyEncoding(header.descriptor, hints).dtype, header.shape, load)};
}

Entries listNpz(const std::shared_ptr<const ZipArchive>& archive, const FormatHints& hints) {
    constexpr std::string_view kSuffix = ".npy";
    Entries entries;
    for (const ZipMember& member : archive->members()) {
        hints.control.throwIfCancelled();
        if (!member.name.ends_with(kSuffix))
            continue;
        const std::string name = member.name.substr(0, member.name.size() - kSuffix.size());
        Entries found;
        try {
            found = listMember(archive, member, name, hints);
        } catch (const InputError& error) {
            found = {Entry::unreadable(name, error.what())};
        }
        for (Entry& entry : found)
            append(entries, std::move(entry));
    }
    if (entries.empty())
        reject("a zip archive with no NumPy arrays or torch tensors in it");
    return entries;
}

} // namespace

Entries listZip(const Bytes& bytes, const FormatHints& hints) {
    const auto archive = std::make_shared<const ZipArchive>(bytes);
    return isTorchArchive(*archive) ? listTorchArchive(archive, hints) : listNpz(archive, hints);
}

} // namespace ti
