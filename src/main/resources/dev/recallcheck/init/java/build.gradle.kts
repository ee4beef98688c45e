repositories { mavenLocal() }
dependencies {
  testImplementation("dev.recallcheck:recallcheck:0.1.0")
  testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
  testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}
tasks.test {
  useJUnitPlatform()
  // Without this, Gradle prints no finding, only the line that failed.
  testLogging { exceptionFormat = org.gradle.api.tasks.testing.logging.TestExceptionFormat.FULL }
}
