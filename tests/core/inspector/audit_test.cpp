#include "tests/support/tinspect.hpp"

#include <QFileInfo>

using namespace ti::test;

/// Audits of folders of tensors.
class AuditTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    QJsonObject audited(const QString& fixture, const QString& options = "") {
        return tinspect(m_fixtures, QString("audit --json %1 %2").arg(m_fixtures.text(fixture), options).trimmed())
            .json();
    }

    /// A line for each finding, with its files by name.
    static QStringList outline(const QJsonObject& audit) {
        QStringList lines;
        for (const QJsonValue finding : audit["findings"].toArray()) {
            QStringList stems;
            for (const QString& file : stringsOf(finding["files"]))
                stems << QFileInfo(file).baseName();
            lines << finding["id"].toString() + ": " + stems.join(' ');
        }
        return lines;
    }

    static QStringList differencesIn(const QJsonObject& audit) {
        return eachOf(findingOf(audit, "unlike-majority")["cases"], "detail");
    }

private slots:
    void aHealthyFolderIsClear() {
        const QJsonObject audit = audited("healthy");
        QCOMPARE(outline(audit), QStringList());
        QCOMPARE(audit["verdict"], "Nothing stands out among 20 files. Most files are float32 (3, 96, 128) with "
                                   "ImageNet's mean and std, likely RGB.");
    }

    void eachCauseListsItsFiles() {
        const QJsonObject audit = audited("mixed");
        QCOMPARE(outline(audit), (QStringList{"unreadable: broken", "non-finite: nan", "standardized-twice: twice",
                                              "unlike-majority: double double_small last nan small unit"}));
        QCOMPARE(differencesIn(audit)[1], "float64, where most are float32; (3, 64, 64), where most are (3, 96, 128)");
        QCOMPARE(differencesIn(audit).last(), "the 0 to 1 scaling, where most have ImageNet's mean and std");
    }

    void theMeanAndStdLeaveOutTheOddFiles() {
        QCOMPARE(unmet(audited("mixed"), m_fixtures.call("figures_of_good")), "");
    }

    void aContractAddsAFindingForEachRule() {
        const QStringList found = outline(audited("mixed", "--contract " + m_fixtures.text("contract")));
        QVERIFY2(found.contains("rule-mismatch: double_small last small"), qPrintable(found.join('\n')));
        QVERIFY2(found.contains("rule-mismatch: double double_small nan"), qPrintable(found.join('\n')));
    }

    void anEqualTensorIsACopy() {
        QCOMPARE(outline(audited("with_copy")), QStringList{"duplicate-items: good03 later"});
    }

    void aBgrBatchIsOddAndAShorterOneIsNot() {
        const QJsonObject audit = audited("batches");
        QCOMPARE(outline(audit), QStringList{"unlike-majority: swapped"});
        QCOMPARE(differencesIn(audit), QStringList{"likely BGR, where most are likely RGB"});
    }

    void aRecipeOffTheGridIsOnlyLikely() {
        QCOMPARE(differencesIn(audited("off_grid")),
                 QStringList{"likely the 0 to 255 scaling, where most likely have ImageNet's mean and std"});
    }

    void eachFileGetsTheFindingsOfItsReport() {
        QCOMPARE(outline(audited("samples")), (QStringList{"inverted-boxes: crossed", "duplicate-items: copies"}));
    }

    void framesOfOneSceneShowNoOrder() {
        QVERIFY(audited("one_scene")["verdict"].toString().endsWith("(3, 96, 128) with ImageNet's mean and std."));
    }

    void noFileIsOddWithoutClearEvidence() {
        for (const char* fixture : {"one_bgr_image", "upright", "divided", "too_few"})
            QCOMPARE(outline(audited(fixture)), QStringList());
    }
};

QTEST_GUILESS_MAIN(AuditTest)
#include "audit_test.moc"
