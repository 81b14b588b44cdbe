#include "ui/dialogs/contract/contract_editor.hpp"

#include "core/base/strings.hpp"
#include "ui/dialogs/contract/axes_control.hpp"
#include "ui/dialogs/contract/rule_control.hpp"
#include "ui/dialogs/file_prompts.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace ti::ui {
namespace {

/// Returns a sample with every entry of the file, regardless of which entry is selected.
SamplePtr wholeSampleOf(const Document* document) {
    return document != nullptr && document->content().source
               ? std::make_shared<const Sample>(document->content().source)
               : nullptr;
}

ChannelOrder statedOrderOf(const Document* document) {
    return document != nullptr ? document->request().options.choices.order : ChannelOrder::Unknown;
}

} // namespace

ContractEditor::ContractEditor(Workspace& workspace, const Contract& contract, QWidget* parent)
    : QDialog(parent), m_workspace(workspace),
      m_draft(contract, wholeSampleOf(workspace.navigation.current()), statedOrderOf(workspace.navigation.current())) {
    setObjectName("contractForm");
    setWindowTitle(tr("Contract"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_tensors->setAccessibleName(tr("Tensor"));
    m_tensors->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_tensors->setMinimumContentsLength(20);
    m_form->setWidgetResizable(true);
    m_form->setFrameShape(QFrame::NoFrame);
    m_form->setFocusPolicy(Qt::NoFocus);
    auto* add = new Button(tr("Add a tensor"), Button::Look::Link);
    auto* remove = new Button(tr("Remove this one"), Button::Look::Link);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* save = buttons->addButton(tr("Use and &save..."), QDialogButtonBox::ActionRole);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Use"));
    auto* notes = new Label({}, TextStyle::Small, TextColour::Quiet);
    QHBoxLayout* foot = row({named("formStatus", m_summary), buttons});
    foot->setStretch(0, 1);
    foot->setAlignment(m_summary, Qt::AlignVCenter);
    setLayout(column(
        {widgetWith(row({m_tensors, add, remove, nullptr})), divider(), m_form, notes, divider(), widgetWith(foot)}));
    layout()->setContentsMargins(kMargin, kMargin, kMargin, kMargin);
    constexpr int kLongestNotes = 400;
    notes->say(qs(joined(contract.notes, " ")).left(kLongestNotes));

    connect(m_tensors, &QComboBox::activated, this, [this](int tensor) { showTensor(tensor); });
    connect(add, &Button::clicked, this, [this] {
        m_draft.addTensor();
        listTensors(m_tensors->count());
    });
    connect(remove, &Button::clicked, this, [this] {
        if (m_tensors->count() == 1)
            return m_summary->set(Tone::Suspect, tr("A contract needs at least one tensor."));
        m_results.clear();
        m_draft.removeTensor(m_tensors->currentIndex());
        listTensors(0);
    });
    connect(&m_draft, &DraftModel::resultsChanged, this, [this] { showResults(); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { use(); });
    connect(save, &QPushButton::clicked, this, [this] {
        if (use())
            askToSaveContract(m_workspace, parentWidget());
    });
    listTensors(0);
    resize(QSize(100 * kUnit, 92 * kUnit).boundedTo(parent->window()->size() - QSize(kMargin, kMargin)));
}

void ContractEditor::listTensors(int current) {
    m_tensors->clear();
    m_tensors->addItems(m_draft.names());
    m_tensors->setCurrentIndex(current);
    showTensor(current);
}

void ContractEditor::addRow(QGridLayout& form, const QString& label, QWidget* control,
                            std::initializer_list<RuleKey> keys) {
    const int number = form.rowCount();
    auto* title = new Label(label, TextStyle::Body, TextColour::Quiet, Label::Fit::Line);
    title->setFixedHeight(kControlHeight);
    control->setAccessibleName(label);

    QVBoxLayout* results = column({}, 0);
    results->setContentsMargins(0, kUnit / 2, 0, 0);
    for (const RuleKey key : keys) {
        results->addWidget(m_results[key] = new MarkedLine);
        m_results[key]->setObjectName(qs(nameOf(key)) + " result");
    }
    results->addStretch();
    form.addWidget(title, number, 0, Qt::AlignTop);
    control->setMinimumHeight(control->layout() == nullptr ? kControlHeight : 0);
    form.addWidget(control, number, 1, Qt::AlignTop);
    form.addLayout(results, number, 2);
}

void ContractEditor::showTensor(int tensor) {
    m_results.clear();
    auto* form = new QGridLayout;
    form->setContentsMargins(0, 0, kUnit, 0);
    form->setHorizontalSpacing(kMargin);
    form->setVerticalSpacing(kUnit / 2);
    form->setColumnStretch(1, 4);
    form->setColumnStretch(2, 3);
    QStringList others = m_draft.names();
    auto* name = new QLineEdit(others.takeAt(tensor));
    connect(name, &QLineEdit::textEdited, this, [this, tensor](const QString& text) {
        m_draft.rename(tensor, text);
        m_tensors->setItemText(tensor, m_draft.names()[tensor]);
    });
    addRow(*form, tr("Name in the file"), named("name", name), {});
    auto* axes = new AxesControl(m_draft.text(tensor, RuleKey::Axes), m_draft.text(tensor, RuleKey::Sizes));
    connect(axes, &AxesControl::edited, this, [this, tensor, axes] {
        m_draft.setText(tensor, RuleKey::Axes, axes->axesText());
        m_draft.setText(tensor, RuleKey::Sizes, axes->shapeText());
    });
    addRow(*form, tr("Axes and sizes"), named("shape", axes), {RuleKey::Axes, RuleKey::Sizes});
    for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts)) {
        if (m_results.contains(kind.key))
            continue;
        const auto onEdit = [this, tensor, key = kind.key](const QString& text) { m_draft.setText(tensor, key, text); };
        QWidget* control = controlFor(kind.key, m_draft.text(tensor, kind.key), others, onEdit);
        control->setObjectName(qs(kind.name));
        addRow(*form, labelOf(kind.key), control, {kind.key});
    }
    form->setRowStretch(form->rowCount(), 1);
    m_form->setWidget(widgetWith(form));
    showResults();
}

void ContractEditor::showResults() {
    for (const auto& [key, line] : m_results) {
        const DraftModel::Result result = m_draft.resultOf(m_tensors->currentIndex(), key);
        const bool sharesRow = key == RuleKey::Axes || key == RuleKey::Sizes;
        line->set(result.tone, sharesRow ? QString("%1 (%2)").arg(result.text, labelOf(key).toLower()) : result.text);
        line->setVisible(!result.text.isEmpty());
    }
    const DraftModel::Result summary = m_draft.summary();
    m_summary->set(summary.tone, summary.text);
}

bool ContractEditor::use() {
    if (!m_draft.contract())
        return false;
    m_workspace.contract.set(m_draft.contract(), tr("the unsaved contract"));
    accept();
    return true;
}

} // namespace ti::ui
