// The menu that shows one section of the class.

const sectionNames = [...new Set(data.students.map(({ section }) => section))].sort();
const sectionMenu = el("select", { ariaLabel: _("Class section") },
  el("option", _("All sections")),
  sectionNames.map((name) => el("option", name || _("No section"))));
const sectionLabel = el("label", { hidden: sectionNames.length < 2 }, sectionMenu);

const chosenSection = () => sectionNames[sectionMenu.selectedIndex - 1] ?? null;
const inSection = ({ section }) => [null, section].includes(chosenSection());
const shownStudents = () => data.students.filter(inSection);
const isShown = (submission) => membersOf(submission).some(inSection);
const shownFigures = () => data.sections.find(({ name }) => name === chosenSection()) ?? data;
