#pragma once

#include "ui/pages/tensor/model/view_snapshot.hpp"

#include <QTableView>

namespace ti::ui {

/// Shows a small tensor's values, with the last axis as columns, or a summary of its classes.
class ValueTable : public QTableView {
public:
    ValueTable();

    /// Makes the highlighted element the current cell.
    void present(const std::shared_ptr<const ViewSnapshot>& snapshot);
    /// Returns the selected cells as tab-separated text.
    [[nodiscard]] QString selectedText() const;

private:
    void presentSummary(const SummaryTable& summary);
};

} // namespace ti::ui
