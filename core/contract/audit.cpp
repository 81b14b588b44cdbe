#include "core/contract/audit.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/io/formats.hpp"

namespace ti {
namespace {

namespace fs = std::filesystem;

void addFolder(FileList& list, const Path& folder, std::vector<Path>& above, const Control& control) {
    control.throwIfCancelled();
    std::error_code error;
    // Linked folders are followed, as data sets are often made of them, but not round in a circle.
    const Path real = fs::canonical(folder, error);
    if (std::ranges::count(above, real) > 0)
        return;
    std::vector<std::pair<std::string, bool>> children;
    for (fs::directory_iterator child(folder, error); !error && child != fs::directory_iterator();
         child.increment(error)) {
        std::error_code unknown;
        children.emplace_back(textOf(child->path().filename()), child->is_directory(unknown));
    }
    if (error) // Listed, so that it is rejected visibly.
        list.paths.push_back(textOf(folder));
    std::ranges::sort(children);
    above.push_back(real);
    for (const auto& [name, isFolder] : children) {
        const Path path = folder / pathOf(name);
        if (name.starts_with('.') || (!isFolder && !isDataExtension(extensionOf(path))))
            ++list.skipped;
        else if (isFolder)
            addFolder(list, path, above, control);
        else
            list.paths.push_back(textOf(path));
    }
    above.pop_back();
}

CheckResult checkFile(const std::string& path, const Contract& contract, const OpenOptions& options,
                      const std::optional<std::string>& key, const Control& control) {
    try {
        CheckResult result = check(Source::open(pathOf(path), options), contract, key, control);
        result.masks.clear(); // They would keep the file in memory.
        result.file = path;
        return result;
    } catch (const InputError& error) {
        return {path, error.what()};
    }
}

} // namespace

void FileList::add(const Path& path, const Control& control) {
    std::error_code error;
    std::vector<Path> above;
    if (fs::is_directory(path, error))
        addFolder(*this, path, above, control);
    else
        paths.push_back(textOf(path));
}

void AuditTotals::add(const CheckResult& result) {
    const CheckResult::Status status = result.status();
    ++(status == CheckResult::Status::Pass ? passed : status == CheckResult::Status::Fail ? failed : rejected);
    unchecked += result.count(Outcome::Unchecked) > 0 ? 1 : 0;
    if (status != CheckResult::Status::Pass)
        return;
    for (const ChannelFigures& added : result.figures) {
        const auto known = std::ranges::find_if(figures, [&](const ChannelFigures& one) {
            return one.tensor == added.tensor && one.channels.size() == added.channels.size() &&
                   one.eightBit == added.eightBit;
        });
        if (known == figures.end()) {
            figures.push_back(added);
            continue;
        }
        for (std::size_t c = 0; c < added.channels.size(); ++c)
            known->channels[c].merge(added.channels[c]);
    }
}

AuditTotals audit(const FileList& files, const Contract& contract, const OpenOptions& options,
                  const std::optional<std::string>& key, const std::function<void(const CheckResult&)>& take,
                  const Control& control) {
    // Files are checked this many at a time, which bounds the results that wait for their turn.
    constexpr Index kWave = 128;
    AuditTotals totals;
    totals.skipped = files.skipped;
    const Index count = std::ssize(files.paths);
    for (Index first = 0; first < count; first += kWave) {
        std::vector<CheckResult> results(std::min(kWave, count - first));
        const auto share = [&](Index done) { return static_cast<double>(done) / static_cast<double>(count); };
        parallelFor(
            std::ssize(results), control.stage(share(first), share(first + std::ssize(results))), [&](Index number) {
                results[number] = checkFile(files.paths[first + number], contract, options, key, control.silent());
            });
        for (const CheckResult& result : results) {
            totals.add(result);
            take(result);
        }
    }
    return totals;
}

} // namespace ti
