#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/io/images/image.hpp"
#include "core/io/images/tiff/tiff_decoder.hpp"
#include "core/io/images/tiff/tiff_series.hpp"
#include "core/io/readers.hpp"

namespace ti {
namespace {

Entry pageEntry(const Bytes& bytes, toff_t directory, const TiffPage& page) {
    const Shape shape = imageShape(page.height, page.width, page.channels);
    return Entry::lazy("", page.dtype, shape, [=](const Control& control) {
        const Buffer out = decodeBuffer(page.dtype, shape);
        TiffDecoder decoder(bytes);
        decoder.decode(directory, page, TiffDecoder::Order::ChannelsLast, out.data(), control);
        Tensor tensor = imageTensor(out.bytes(), {page.dtype}, shape, imageFileInfoOf(decoder.file(), page));
        tensor.notes = decoder.notes();
        return tensor;
    });
}

/// Appends an entry for each page.
std::vector<ListedPage> listPages(const Bytes& bytes, const Control& control, Entries& entries) {
    const TiffFile file(bytes);
    std::vector<ListedPage> pages;
    Index describedBytes = 0;
    for (bool more = true; more;) {
        control.throwIfCancelled();
        ListedPage& listed = pages.emplace_back();
        listed.directory = TIFFCurrentDirOffset(file.get());
        // The total is limited because any number of pages may point at the same long description.
        if (describedBytes < limits::kJsonHeaderBytes)
            listed.description = file.text(TIFFTAG_IMAGEDESCRIPTION);
        describedBytes += std::ssize(listed.description);
        Entry entry;
        try {
            const TiffPage page = TiffPage::of(file);
            entry = pageEntry(bytes, listed.directory, page);
            listed.layout = page;
        } catch (const InputError& error) {
            entry = Entry::unreadable("", error.what());
        }
        append(entries, std::move(entry));
        more = TIFFLastDirectory(file.get()) == 0;
        if (more && TIFFReadDirectory(file.get()) != 1) {
            append(entries, Entry::unreadable("", "damaged TIFF: this page's directory cannot be read"));
            pages.emplace_back();
            break;
        }
    }
    for (Index number = 0; number < std::ssize(entries); ++number)
        entries[number].name = pageName("page", number, std::ssize(entries));
    return pages;
}

/// The data is used in place, since a contiguous series is often larger than memory.
Entry contiguousEntry(TiffFile& file, const Bytes& bytes, const Shape& shape, toff_t directory, const TiffPage& page) {
    file.selectPage(directory);
    const bool plain = file.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE &&
                       TIFFIsTiled(file.get()) == 0 && page.bits == 8 * sizeOf(page.dtype);
    const auto offset = static_cast<Index>(TIFFGetStrileOffset(file.get(), 0));
    if (!plain || offset <= 0 || byteCount(page.dtype, shape) > bytes.size() - offset)
        reject("gives the shape {}, which is more than the file holds", shapeText(shape));
    return Entry::of("", Tensor::packed(bytes.from(offset), {page.dtype, TIFFIsBigEndian(file.get()) != 0}, shape));
}

Entry stackedEntry(const Bytes& bytes, const Shape& shape, const std::vector<toff_t>& directories,
                   const TiffPage& page) {
    if (byteCount(page.dtype, shape) > limits::kDecodedBytes)
        reject("gives the shape {}, over the limit of {} decoded bytes", shapeText(shape), limits::kDecodedBytes);
    return Entry::lazy("", page.dtype, shape, [=](const Control& control) {
        const Buffer out = decodeBuffer(page.dtype, shape);
        const Index count = std::ssize(directories);
        TiffDecoder decoder(bytes);
        for (Index number = 0; number < count; ++number) {
            control.checkpoint(number, count);
            std::uint8_t* start = out.data() + number * (out.size() / count);
            decoder.decode(directories[number], page, TiffDecoder::Order::AsStored, start, control.silent());
        }
        Tensor tensor = Tensor::packed(out.bytes(), {page.dtype}, shape);
        tensor.notes = decoder.notes();
        return tensor;
    });
}

/// Makes an entry for each series, and marks its pages as `partOfAnother`. A series of a single page needs no entry of
/// its own.
Entries seriesEntries(const Bytes& bytes, const std::vector<TiffSeries>& described, std::span<const ListedPage> pages,
                      Entries& pageEntries) {
    TiffFile file(bytes);
    Entries entries;
    for (Index number = 0; number < std::ssize(described); ++number) {
        const TiffSeries& series = described[number];
        const TiffPage& page = layoutOfPage(pages, series.pages.front());
        const Index planes = elementCount(series.shape) / elementCount(page.storedShape());
        if (planes == 1)
            continue;
        std::vector<toff_t> directories;
        for (const Index at : series.pages)
            directories.push_back(pages[at].directory);
        Entry entry = series.contiguous ? contiguousEntry(file, bytes, series.shape, directories.front(), page)
                                        : stackedEntry(bytes, series.shape, directories, page);
        entry.name = described.size() == 1 ? "series" : fmt::format("series{}", number);
        // tifffile's letters are free text, which need not fit the shape.
        if (series.axes.size() == series.shape.size())
            entry.axisLetters = series.axes;
        entry.addNote(fmt::format("{} pages are joined as {} describes them{}.", planes, series.metadataFormat,
                                  series.axes.empty() ? "" : ", with the axes " + series.axes));
        file.selectPage(directories.front());
        if (const ImageFileInfo info = imageFileInfoOf(file, page); info.whiteIsZero || !info.palette.empty())
            entry.addNote(fmt::format("The pages {}, which is applied only when a single page is shown.",
                                      info.whiteIsZero ? "take 0 as white" : "have a palette"));
        entries.push_back(std::move(entry));
        for (const Index at : series.pages)
            pageEntries[at].partOfAnother = true;
    }
    return entries;
}

} // namespace

bool looksLikeTiff(const Bytes& bytes) {
    using namespace std::string_view_literals;
    // DICOM's first 128 bytes are free for any use, and often hold a TIFF header.
    constexpr Index kDicomPreamble = 128;
    if (bytes.size() > kDicomPreamble && bytes.text().substr(kDicomPreamble).starts_with("DICM\x02\x00"sv))
        return false;
    const std::string_view start = bytes.text().substr(0, 4);
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Entries listTiff(const Bytes& bytes, const FormatHints& hints) {
    Entries entries;
    const std::vector<ListedPage> pages = listPages(bytes, hints.control, entries);
    try {
        const Entries series = seriesEntries(bytes, describedSeries(pages), pages, entries);
        // The first entry is the default. It must be the first series, even if that series is a single page.
        const bool seriesGoFirst = !series.empty() && (series[0].name == "series" || series[0].name == "series0");
        entries.insert(seriesGoFirst ? entries.begin() : entries.end(), series.begin(), series.end());
    } catch (const InputError& error) {
        // Tools copy the description to pages that they extract or crop, so a description that does not fit is not
        // treated as damage.
        for (Entry& entry : entries)
            entry.addNote(fmt::format("The pages are not joined, because the TIFF's description {}.", error.what()));
    }
    return entries;
}

} // namespace ti
