#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/rules/file/contract_file.hpp"
#include "ui/panels/shared.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>

namespace ti::ui {
namespace {

class ContractForm : public QDialog {
public:
    ContractForm(Workspace& workspace, const Contract& contract, QWidget* parent)
        : QDialog(parent), m_workspace(workspace) {
        setObjectName("contractForm");
        setWindowTitle(tr("Contract"));
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(540);
        for (const TensorRules& rules : contract.tensors)
            addTensor(rules);
        m_tabs->setTabsClosable(true);
        m_status->setText(contract.notes.empty()
                              ? tr("An empty field is no rule, except that NaN and Inf fail unless finite is false.")
                              : qs(joined(contract.notes, " ")).left(400));
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        QPushButton* save = buttons->addButton(tr("Use and &save..."), QDialogButtonBox::ActionRole);
        QPushButton* add = buttons->addButton(tr("&Add tensor"), QDialogButtonBox::ResetRole);
        buttons->button(QDialogButtonBox::Ok)->setText(tr("Use"));
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_tabs);
        layout->addWidget(m_status);
        layout->addWidget(buttons);
        connect(m_tabs, &QTabWidget::tabCloseRequested, this, [this](int index) { delete m_tabs->widget(index); });
        connect(add, &QPushButton::clicked, this, [this] {
            m_tabs->setCurrentIndex(addTensor(TensorRules("tensor" + std::to_string(m_tabs->count()))));
        });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { apply(); });
        connect(save, &QPushButton::clicked, this, [this] {
            if (apply())
                askToSaveContract(m_workspace, parentWidget());
        });
    }

private:
    int addTensor(const TensorRules& rules) {
        auto* page = new QWidget;
        auto* form = new QFormLayout(page);
        const auto addField = [form](const QString& key, const std::string& text, const QString& hint) {
            auto* edit = new QLineEdit(qs(text));
            edit->setObjectName(key);
            edit->setPlaceholderText(hint);
            form->addRow(key, edit);
        };
        addField("name", rules.name(), tr("the entry's name in the file"));
        for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts)) {
            const Rule* rule = rules.find(kind.key);
            addField(qs(kind.name), rule != nullptr ? rule->text() : "", qs(kind.methods->hint));
        }
        return m_tabs->addTab(page, qs(rules.name()).replace("&", "&&"));
    }

    /// An empty field is no rule.
    static TensorRules rulesOn(const QWidget& page) {
        const auto typed = [&](std::string_view key) {
            return page.findChild<QLineEdit*>(qs(key))->text().trimmed().toStdString();
        };
        TensorRules rules(typed("name").empty() ? "input" : typed("name"));
        for (const RuleKind& kind : ruleKindsFor(UsedIn::Contracts))
            if (const std::string text = typed(kind.name); !text.empty())
                rules.set(
                    naming(fmt::format("{} {}", rules.name(), kind.name), [&] { return parseRule(kind.key, text); }));
        return rules;
    }

    bool apply() {
        try {
            Contract contract;
            for (int tab = 0; tab < m_tabs->count(); ++tab)
                contract.tensors.push_back(rulesOn(*m_tabs->widget(tab)));
            // Through the file's own reader, so that what is accepted here can be opened again.
            m_workspace.setContract(std::make_shared<const Contract>(parseContract(contractJson(contract))),
                                    tr("the unsaved contract"));
            accept();
            return true;
        } catch (const InputError& error) {
            m_status->setText(tr("Not applied: %1").arg(qs(error.what())));
            return false;
        }
    }

    Workspace& m_workspace;
    QTabWidget* m_tabs = new QTabWidget;
    QLabel* m_status = label({}, Type::Body, "formStatus");
};

} // namespace

void showContractForm(Workspace& workspace, const Contract& contract, QWidget* parent) {
    (new ContractForm(workspace, contract, parent))->open();
}

void askToSaveContract(Workspace& workspace, QWidget* parent) {
    const QString& own = workspace.contractName();
    const QString beside =
        QDir::isAbsolutePath(own) || workspace.current() == nullptr ? own : workspace.current()->origin().path;
    askForPaths(parent, QObject::tr("Save the contract beside the model"), "Contract (*.json)",
                QFileInfo(beside).dir().filePath("contract.json"),
                [&workspace, contract = workspace.contract()](const QStringList& paths) {
                    workspace.write(
                        paths[0],
                        [contract](const Inspector& inspector, const Path& path) {
                            inspector.replaceContract(path, *contract);
                        },
                        [&workspace, path = paths[0]] { workspace.renameContract(path); });
                });
}

} // namespace ti::ui
