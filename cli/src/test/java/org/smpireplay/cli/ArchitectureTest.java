package org.smpireplay.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.smpireplay");

    @Test
    void dependenciesPointFromTheCommandLineDownToTracesAndPlatforms() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("cli")
                .definedBy("org.smpireplay.cli..")
                .layer("studies")
                .definedBy("org.smpireplay.studies..")
                .layer("api")
                .definedBy("org.smpireplay.api..")
                .layer("engine")
                .definedBy("org.smpireplay.engine..")
                .layer("trace")
                .definedBy("org.smpireplay.trace..")
                .layer("platform")
                .definedBy("org.smpireplay.platform..")
                .whereLayer("studies")
                .mayOnlyAccessLayers("engine", "trace", "platform")
                .whereLayer("api")
                .mayOnlyAccessLayers("engine", "trace", "platform")
                .whereLayer("engine")
                .mayOnlyAccessLayers("trace", "platform")
                .whereLayer("trace")
                .mayNotAccessAnyLayer()
                .whereLayer("platform")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.smpireplay.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void studiesKnowNoPicocliAndPrintNothing() {
        noClasses()
                .that()
                .resideInAPackage("..studies..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("picocli\\..*|java\\.io\\.Print(Writer|Stream)")
                .check(PRODUCT);
    }

    @Test
    void theKernelAndTheSolverKnowNothingOfMpiOrPlatforms() {
        classes()
                .that()
                .resideInAnyPackage("..engine.kernel", "..engine.sharing", "..engine.cpu")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "..engine.kernel", "..engine.sharing", "..engine.cpu", "java..", "org.jspecify..", "")
                .check(PRODUCT);
    }

    @Test
    void noStaticFieldCanBeReassigned() {
        fields().that()
                .areStatic()
                .and()
                .haveNameNotMatching("\\$.*")
                .should()
                .beFinal()
                .check(PRODUCT);
    }
}
