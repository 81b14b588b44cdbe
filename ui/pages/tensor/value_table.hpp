#pragma once

#include "ui/pages/tensor/model/shown.hpp"

#include <QTableView>

namespace ti::ui {

/// A small tensor's numbers, with its last axis across and all others down; or the summary of its classes.
class ValueTable : public QTableView {
public:
    ValueTable();

    /// Makes the highlighted element the current cell.
    void present(const std::shared_ptr<const Shown>& shown);
    /// Of the selected cells, with tabs between the columns.
    [[nodiscard]] QString selectedText() const;

private:
    void presentSummary(const SummaryTable& summary);
};

} // namespace ti::ui
