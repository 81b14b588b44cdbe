#pragma once

#include "ui/dialogs/contract/draft_model.hpp"
#include "ui/state/workspace.hpp"
#include "ui/widgets/text/marked_line.hpp"

#include <QComboBox>
#include <QDialog>
#include <QGridLayout>
#include <QScrollArea>

namespace ti::ui {

/// A control for each rule of one tensor at a time, with the rule's result on the open file beside it.
class ContractEditor : public QDialog {
public:
    ContractEditor(Workspace& workspace, const Contract& contract, QWidget* parent);

private:
    void listTensors(int current);
    void showTensor(int tensor);
    void addRow(QGridLayout& form, const QString& label, QWidget* control, std::initializer_list<RuleKey> keys);
    void showResults();
    bool use();

    Workspace& m_workspace;
    DraftModel m_draft;
    QComboBox* m_tensors = new QComboBox;
    QScrollArea* m_form = new QScrollArea;
    MarkedLine* m_summary = new MarkedLine;
    std::map<RuleKey, MarkedLine*> m_results;
};

} // namespace ti::ui
