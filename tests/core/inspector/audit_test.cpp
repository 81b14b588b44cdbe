#include "core/inspector/inspector.hpp"
#include "core/report/check_text.hpp"
#include "tests/support/tinspect.hpp"

using namespace ti;
using namespace ti::test;

class AuditTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    Path made(const QString& fixture) { return (m_fixtures / m_fixtures.text(fixture)).toStdString(); }

    FileList filesOf(const QString& fixture) {
        FileList files;
        files.add(made(fixture));
        return files;
    }

    FolderAudit audited(const QString& fixture) { return Inspector().auditByCause(filesOf(fixture), nullptr); }

    static QString stemOf(const AuditedFile& file) { return QString::fromStdString(Path(file.path).stem().string()); }

    /// A line for each group, with its files by name, or by count if they are good.
    static QStringList outline(const FolderAudit& audit) {
        QStringList lines;
        for (const AuditGroup& group : audit.groups) {
            QStringList stems;
            for (const AuditedFile& file : group.files)
                stems << stemOf(file);
            const QString files = group.outcome == Outcome::Clear ? QString::number(stems.size()) : stems.join(' ');
            lines << QString::fromStdString(std::string(nameOf(group.outcome)) + ", " + group.title + ": ") + files;
        }
        return lines;
    }

    static QString detailsOf(const FolderAudit& audit, const QString& stem) {
        for (const AuditGroup& group : audit.groups)
            for (const AuditedFile& file : group.files)
                if (stemOf(file) == stem)
                    return QString::fromStdString(file.details);
        return "no such file";
    }

private slots:
    void aHealthyFolderIsOneGroupWithTheFiguresOfAPlainAudit() {
        const FileList files = filesOf("healthy");
        const FolderAudit audit = Inspector().auditByCause(files, nullptr);
        QCOMPARE(outline(audit), QStringList{"clear, Like the majority: 20"});
        QCOMPARE(audit.usual.c_str(), "Most files are float32 (3, 96, 128) with ImageNet's mean and std, likely RGB.");
        const AuditTotals plain =
            Inspector().audit(files, Contract{{TensorRules()}}, {}, {}, [](const CheckResult&) {});
        QVERIFY(!plain.stats.empty());
        QCOMPARE(totalsText(audit.totals) + statisticsText(audit.totals), totalsText(plain) + statisticsText(plain));
    }

    void eachFileIsUnderItsWorstCause() {
        const FolderAudit audit = audited("mixed");
        QCOMPARE(
            outline(audit),
            (QStringList{"fault, Cannot be read: broken", "fault, NaN or Inf: nan", "fault, Standardized twice: twice",
                         "suspect, Another dtype: double double_small", "suspect, Another shape: last small",
                         "suspect, Another recipe: unit", "clear, Like the majority: 30"}));
        QCOMPARE(detailsOf(audit, "double_small"),
                 "float64, where most are float32; (3, 64, 64), where most are (3, 96, 128)");
        QCOMPARE(detailsOf(audit, "unit"), "the 0 to 1 scaling, where most have ImageNet's mean and std");
        QVERIFY(detailsOf(audit, "nan").endsWith("; float64, where most are float32"));
        QVERIFY(!detailsOf(audit, "broken").contains("broken.npy"));
        QCOMPARE(detailsOf(audit, "good00"), "");
        QCOMPARE(totalsText(audit.totals).c_str(),
                 "30 passed, 7 failed, 1 rejected, 0 with unchecked rules, 1 skipped");
        QCOMPARE(statisticsText(audit.totals), statisticsText(audited("healthy").totals));
    }

    void aContractGroupsByTheFirstRuleThatFails() {
        const Contract contract = Inspector::openContract(made("contract"));
        const FolderAudit audit = Inspector().auditByCause(filesOf("mixed"), &contract);
        QCOMPARE(outline(audit),
                 (QStringList{"fault, Cannot be read: broken", "fault, Fails the shape rule: double_small last small",
                              "fault, Fails the dtype rule: double nan", "clear, Meet the contract: 32"}));
        QVERIFY(detailsOf(audit, "nan").contains("1 NaN"));
        QVERIFY(audit.usual.empty());
        QCOMPARE(audit.totals.failed, 5);
    }

    void aBgrBatchIsOddAndAShorterOneIsNot() {
        const FolderAudit audit = audited("batches");
        QCOMPARE(outline(audit),
                 (QStringList{"suspect, Likely another channel order: swapped", "clear, Like the majority: 9"}));
        QCOMPARE(detailsOf(audit, "swapped"), "likely BGR, where most are likely RGB");
    }

    void aRecipeOffTheGridIsOnlyLikely() {
        QCOMPARE(detailsOf(audited("off_grid"), "pixels"),
                 "likely the 0 to 255 scaling, where most likely have ImageNet's mean and std");
    }

    void eachFileGetsTheOutcomeOfItsReport() {
        QCOMPARE(outline(audited("samples")),
                 (QStringList{"fault, Crossed corners: crossed", "suspect, Exact copy: copies",
                              "clear, Like the majority: 5"}));
    }

    void oneImagesColoursAreNotEnough() {
        QCOMPARE(outline(audited("one_bgr_image")), QStringList{"clear, Like the majority: 21"});
    }

    void framesOfOneSceneShowNoOrder() {
        QCOMPARE(audited("one_scene").usual.c_str(),
                 "Most files are float32 (3, 96, 128) with ImageNet's mean and std.");
    }

    void anUprightImageIsNotOdd() {
        QCOMPARE(outline(audited("upright")), QStringList{"clear, Like the majority: 21"});
    }

    void photosOfManySizesStillHaveAUsualRankAndChannelCount() {
        const FolderAudit audit = audited("many_sizes");
        QCOMPARE(outline(audit), (QStringList{"suspect, Another shape: grey", "clear, Like the majority: 11"}));
        QCOMPARE(audit.usual.c_str(), "Most files are uint8 (any, any, 3) with the 0 to 255 scaling, RGB.");
    }

    void withNoMajorityNoFileIsOdd() {
        for (const auto& [fixture, count] : {std::pair("divided", 10), std::pair("too_few", 3)}) {
            const FolderAudit audit = audited(fixture);
            QCOMPARE(outline(audit), QStringList{QString("clear, No fault found: %1").arg(count)});
            QCOMPARE(audit.usual.c_str(), "");
        }
        QVERIFY(Inspector().auditByCause({}, nullptr).groups.empty());
    }

    void itStopsPartWay() {
        const FileList files = filesOf("healthy");
        const Contract minimal = Contract{{TensorRules()}};
        for (const Contract* contract : {&minimal, static_cast<const Contract*>(nullptr)}) {
            std::stop_source stop;
            const Inspector inspector({stop.get_token(), [&](double) { stop.request_stop(); }});
            FileList many;
            for (int repeat = 0; repeat < 100; ++repeat)
                many.paths.insert(many.paths.end(), files.paths.begin(), files.paths.end());
            QVERIFY_THROWS_EXCEPTION(Cancelled, static_cast<void>(inspector.auditByCause(many, contract)));
        }
    }
};

QTEST_GUILESS_MAIN(AuditTest)
#include "audit_test.moc"
