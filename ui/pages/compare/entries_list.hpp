#pragma once

#include "ui/pages/compare/compare_model.hpp"

#include <QTreeWidget>

namespace ti::ui {

/// The entries of two containers in A's order, each with its verdict, and the first that diverges marked.
class EntriesList : public QTreeWidget {
public:
    explicit EntriesList(CompareModel& model);

private:
    void refresh();

    CompareModel& m_model;
};

} // namespace ti::ui
