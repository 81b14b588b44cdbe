#include "core/dataset/layouts/label_files.hpp"

#include "core/base/error.hpp"
#include "core/dataset/layouts/dataset_files.hpp"
#include "core/platform/parallel.hpp"

namespace ti {

void readLabelFiles(Dataset& dataset, const LabelParser& parse, const Control& control) {
    constexpr Index kItemsPerTask = 64;
    const Index count = std::ssize(dataset.items);
    std::vector<DefectLog> logs(ceilDiv(count, kItemsPerTask));
    parallelFor(std::ssize(logs), control, [&](Index task) {
        for (Index item = task * kItemsPerTask; item < std::min((task + 1) * kItemsPerTask, count); ++item) {
            const std::string& file = dataset.items[item].labelFile;
            try {
                if (!file.empty())
                    parse(item, readLabelFile(dataset.pathTo(file)), logs[task]);
            } catch (const InputError& error) {
                logs[task].add(Defect::BadLabel, {item, error.what(), file});
            }
            dataset.items[item].objects.shrink_to_fit();
        }
    });
    for (DefectLog& log : logs)
        dataset.defects.merge(std::move(log));
}

} // namespace ti
