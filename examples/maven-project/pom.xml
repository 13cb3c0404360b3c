<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>pi</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>11</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <cartwheel.version>0.1.0</cartwheel.version>
    <ranks>2</ranks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>cartwheel</groupId>
      <artifactId>mpi-bundled</artifactId>
      <version>${cartwheel.version}</version>
    </dependency>
    <dependency>
      <groupId>cartwheel</groupId>
      <artifactId>mpi-junit</artifactId>
      <version>${cartwheel.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <!-- mvn compile exec:exec -Dranks=4 -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>-classpath</argument>
            <classpath/>
            <argument>mpi.launch.Launcher</argument>
            <argument>-np</argument>
            <argument>${ranks}</argument>
            <argument>pi.Pi</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
