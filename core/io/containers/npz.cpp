#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/containers/npy_texts.hpp"
#include "core/io/containers/zip.hpp"
#include "core/io/metadata_list.hpp"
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

void collectTexts(const ZipArchive& archive, const ZipMember& member, const NpyHeader& header, MetadataList& metadata) {
    try {
        metadata.add({.texts = npyTexts(header, metadata, [&](Index count) {
                          const Index end = header.dataOffset + count;
                          // The checksum can only be verified when the whole member is read.
                          const Bytes start = end >= member.size ? archive.read(member, {}) : archive.peek(member, end);
                          return start.from(header.dataOffset);
                      })});
    } catch (const InputError&) {
        return; // An array of strings is listed as unreadable anyway, so this error adds nothing.
    }
}

/// The caller adds the member's name to the collected metadata, because the metadata are kept even if this function
/// throws.
Entries listMember(const std::shared_ptr<const ZipArchive>& archive, const ZipMember& member, const std::string& name,
                   const FormatHints& hints) {
    const NpyHeader header = peekHeader(*archive, member);
    if (header.holdsObjects()) {
        Entries inner = listNpy(archive->read(member, hints.control.silent()), hints);
        for (Entry& entry : inner)
            entry.name = entry.name.empty() ? name : name + "." + entry.name;
        return inner;
    }
    if (hints.metadata != nullptr)
        collectTexts(*archive, member, header, *hints.metadata);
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
        const Index firstMetadataValue = hints.metadata != nullptr ? hints.metadata->size() : 0;
        Entries found;
        try {
            found = listMember(archive, member, name, hints);
        } catch (const InputError& error) {
            found = {Entry::unreadable(name, error.what())};
        }
        if (hints.metadata != nullptr)
            hints.metadata->nestUnder(name, firstMetadataValue);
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
    if (isTorchArchive(*archive))
        return listTorchArchive(archive, hints);
    Entries exported = listTorchExport(archive, hints);
    return exported.empty() ? listNpz(archive, hints) : exported;
}

} // namespace ti
