import static java.util.regex.Matcher.quoteReplacement;
import static java.util.regex.Pattern.quote;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * The Maven extension of `run`. It moves a build's output to the folder `vector.out`, which Maven
 * has no option for, and lists there what the build may have read.
 */
public final class VectorBuild extends AbstractMavenLifecycleParticipant {
  private final Map<String, String> moves = new LinkedHashMap<>();
  private final Set<String> read = new TreeSet<>();
  private final Set<String> unread = new TreeSet<>();
  private Path out;
  private String top;

  @Override
  public void afterProjectsRead(MavenSession session) {
    out = Path.of(session.getUserProperties().getProperty("vector.out"));
    top = session.getExecutionRootDirectory();
    for (MavenProject project : session.getAllProjects()) {
      unread.add(project.getBuild().getDirectory());
      for (var each = project; each != null && each.getFile() != null; each = each.getParent()) {
        read.add(each.getFile().getPath());
        read.add(new File(each.getBasedir(), ".mvn").getPath());
      }
    }
    List<MavenProject> projects = session.getProjects();
    for (MavenProject project : projects) {
      // The adapter's project is the last, since it needs all the others.
      int index = projects.indexOf(project);
      moveOutput(project, out.resolve(index == projects.size() - 1 ? "own" : "module" + index));
      if (projects.stream().noneMatch(other -> usesTestsOf(other, project))) {
        project.getProperties().setProperty("maven.test.skip", "true");
        unread.add(new File(project.getBasedir(), "src/test").getPath());
      }
    }
    projects.forEach(this::followMoves);
  }

  @Override
  public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
    if (out == null) {
      return;
    }
    // Plugins have added their own folders by now.
    for (MavenProject project : session.getProjects()) {
      read.add(new File(project.getBasedir(), "src").getPath());
      read.addAll(project.getCompileSourceRoots());
      project.getResources().forEach(resource -> read.add(resource.getDirectory()));
      if (!Boolean.parseBoolean(project.getProperties().getProperty("maven.test.skip"))) {
        read.addAll(project.getTestCompileSourceRoots());
        project.getTestResources().forEach(resource -> read.add(resource.getDirectory()));
      }
    }
    read.removeIf(path -> Path.of(path).startsWith(out));
    try {
      Files.write(out.resolve("read.txt"), read);
      Files.write(out.resolve("unread.txt"), unread);
    } catch (IOException error) {
      throw new MavenExecutionException("Cannot write to " + out, error);
    }
  }

  private static boolean usesTestsOf(MavenProject user, MavenProject used) {
    return user.getDependencies().stream()
        .filter(each -> each.getGroupId().equals(used.getGroupId()))
        .filter(each -> each.getArtifactId().equals(used.getArtifactId()))
        .anyMatch(
            each -> each.getType().equals("test-jar") || "tests".equals(each.getClassifier()));
  }

  private void moveOutput(MavenProject project, Path to) {
    Build build = project.getBuild();
    moves.put(build.getOutputDirectory(), to.resolve("classes").toString());
    moves.put(build.getTestOutputDirectory(), to.resolve("test-classes").toString());
    moves.put(build.getDirectory(), to.toString());
    build.setOutputDirectory(moves.get(build.getOutputDirectory()));
    build.setTestOutputDirectory(moves.get(build.getTestOutputDirectory()));
    build.setDirectory(to.toString());
  }

  /** Maven has already written the old folders into the settings that refer to them. */
  private void followMoves(MavenProject project) {
    UnaryOperator<String> follow = text -> follow(text, project.getBasedir());
    project.getProperties().replaceAll((name, value) -> follow.apply(value.toString()));
    project.getCompileSourceRoots().replaceAll(follow);
    for (Resource resource : project.getResources()) {
      resource.setDirectory(follow.apply(resource.getDirectory()));
    }
    for (Plugin plugin : project.getBuildPlugins()) {
      rewrite((Xpp3Dom) plugin.getConfiguration(), follow);
      plugin.getExecutions().forEach(each -> rewrite((Xpp3Dom) each.getConfiguration(), follow));
    }
  }

  private static void rewrite(Xpp3Dom setting, UnaryOperator<String> change) {
    if (setting == null) {
      return;
    }
    if (setting.getValue() != null) {
      setting.setValue(change.apply(setting.getValue()));
    }
    for (String name : setting.getAttributeNames()) {
      setting.setAttribute(name, change.apply(setting.getAttribute(name)));
    }
    for (Xpp3Dom child : setting.getChildren()) {
      rewrite(child, change);
    }
  }

  /** Returns a setting with its paths moved. One that names a file of the project is an input. */
  private String follow(String text, File module) {
    Path path;
    try {
      path = module.toPath().resolve(text).normalize();
    } catch (InvalidPathException error) {
      return text;
    }
    for (Map.Entry<String, String> move : moves.entrySet()) {
      Path from = Path.of(move.getKey()).normalize();
      // A lone word, such as `build`, is seldom meant as a folder.
      if (text.contains("/") && path.startsWith(from)) {
        return Path.of(move.getValue()).resolve(from.relativize(path)).toString();
      }
    }
    boolean isNear = !text.startsWith("/") || text.startsWith(top);
    boolean isUnread = unread.stream().anyMatch(path::startsWith);
    if (isNear && !isUnread && !module.toPath().startsWith(path) && Files.exists(path)) {
      read.add(path.toString());
    }
    for (Map.Entry<String, String> move : moves.entrySet()) {
      text =
          text.replaceAll(quote(move.getKey()) + "(?![\\w.-])", quoteReplacement(move.getValue()));
    }
    return text;
  }
}
