import type { Answer, Filter, Recipe, Source, SourceName } from "../engine/recipe.js";
import type { Dialect } from "./dialects.js";
import {
  anyOf,
  asNumber,
  type Branch,
  choose,
  double,
  finite,
  isLabel,
  isList,
  isMissing,
  isMissingNumber,
  isNested,
  isOneOf,
  loggedNumber,
  mayBeMissing,
  select,
  trimmed,
  when,
} from "./expressions.js";
import { LoggedFields } from "./logged-fields.js";

// Midnight on 1 January and 1 July 2027, in UTC.
const UTC_SECONDS = { "2027-01-01 00:00:00": 1_798_761_600, "2027-07-01 00:00:00": 1_814_400_000 };

/** One table's rows in the columns that all sources share, with what is wrong with each. */
export class SourceRows {
  readonly #dialect: Dialect;
  readonly #recipe: Recipe;
  readonly #name: SourceName;
  readonly #logged: LoggedFields;
  readonly #read: Record<string, string> = {};
  readonly #faults: Branch[] = [];
  /** The roles that the table may have, each with the condition under which it is read. */
  readonly #found: Record<string, string> = {};
  /** For those that index an array, the value. Every array may be too short. */
  readonly #elements: Record<string, string> = {};
  readonly columns: Record<string, string> = {};

  constructor(dialect: Dialect, recipe: Recipe, name: SourceName, index: number) {
    this.#dialect = dialect;
    this.#recipe = recipe;
    this.#name = name;
    this.#logged = new LoggedFields(dialect);
    const source: Source = recipe[name];
    const excluded = anyOf(recipe.filters.map((filter, place) => this.#fails(filter, `filter_${place + 1}`)));
    if (recipe.filters.length > 0) this.#faults.push([excluded, "NULL"]);
    this.columns.source = choose([[excluded, `-${index + 1}`]], `${index + 1}`);
    // Rows that the filter leaves out share one id, so that they are counted before the shuffle.
    for (const [place, field] of source.id.entries())
      this.columns[`id_${place + 1}`] = when(`NOT ${excluded}`, this.#id(field, `id_${place + 1}`));
    if (source.time) this.columns.time = this.#seconds(source.time, "time");
    for (const [column, field] of Object.entries(source.shared)) this.#addShared(column, field, source);
    if (source.answer) this.#addAnswer(source.answer);
    this.columns.fault = `CAST(${choose(this.#faults)} AS ${dialect.textType})`;
  }

  /** The fields as they are logged. */
  fieldsOf(table: string): string {
    const read = Object.entries(this.#read).map(([name, value]) => `${value} AS ${name}`);
    return select([...this.#logged.definitions(), ...read], `FROM ${table}`);
  }

  /** The words that tell the core which fields the table had. */
  foundIn(fields: string): string {
    const inFirstRow = (value: string, filter = "") => `(SELECT ${value} FROM ${fields}${filter} LIMIT 1)`;
    const words: string[] = [];
    const sought: string[] = [];
    for (const [word, condition] of Object.entries(this.#found)) {
      const element = this.#elements[word];
      if (element) sought.push(inFirstRow(`'${word}'`, ` WHERE ${condition} AND ${element} IS NOT NULL`));
      else words.push(when(condition, `'${word}'`));
    }
    const first = inFirstRow(`concat_ws(' ', ${["'rows'", ...words].join(", ")})`);
    return `concat_ws(' ', ${[`coalesce(${first}, 'empty')`, ...sought].join(", ")})`;
  }

  #fail(condition: string, problem: string, column: string): void {
    this.#faults.push([condition, `'${this.#name} ${problem} ${column}'`]);
  }

  #reading(field: string, name: string, read: (logged: string) => string): string {
    this.#read[`sg_${name}`] = read(this.#logged.aliasOf(field));
    return `sg_${name}`;
  }

  #has(field: string | null, role: string): string {
    if (!field) return "FALSE";
    if (/\[\d+\]/.test(field)) this.#elements[role] = this.#logged.aliasOf(field);
    return this.#reading(field, `has_${role}`, (logged) => `typeof(${logged}) <> typeof(NULL)`);
  }

  #requireSingle(field: string, role: string, isRead = "TRUE", isMany = isNested): void {
    const nested = this.#reading(field, `${role}_is_nested`, (logged) => isMany(this.#dialect, logged));
    const strays = this.#logged.straysOf(field);
    if (strays.length > 0)
      this.#fail(
        this.#reading(field, `${role}_strays`, () => anyOf(strays)),
        "path",
        role,
      );
    this.#fail(`${isRead} AND ${nested}`, "nested", role);
  }

  #text(field: string, role: string, isMany = isNested): string {
    this.#requireSingle(field, role, "TRUE", isMany);
    return this.#reading(field, `${role}_text`, (logged) => trimmed(this.#dialect, logged));
  }

  /** Labels go on as they were logged, for the core to read. */
  #label(field: string, role: string): string {
    this.#requireSingle(field, role);
    return this.#reading(field, role, this.#dialect.asText);
  }

  #number(field: string, role: string, isRead = "TRUE"): string {
    this.#requireSingle(field, role, isRead);
    let number = finite(this.#reading(field, `${role}_number`, (logged) => loggedNumber(this.#dialect, logged)));
    // Spelling every number would take longer than all the rest.
    const text = this.#reading(field, `${role}_text`, (logged) =>
      when(`${finite(`sg_${role}_number`)} IS NULL`, trimmed(this.#dialect, logged)),
    );
    if (role === "score" || role === "grade")
      number = `coalesce(${number}, CASE lower(${text}) WHEN 'true' THEN 1 WHEN 'false' THEN 0 END)`;
    this.#fail(`${isRead} AND ${number} IS NULL AND NOT ${isMissingNumber(this.#dialect, text)}`, "number", role);
    return number;
  }

  #seconds(field: string, role: string): string {
    const { seconds } = this.#dialect;
    const text = this.#text(field, role);
    const value = `coalesce(${finite(asNumber(text))}, ${seconds(text)})`;
    const isLocal = anyOf(Object.entries(UTC_SECONDS).map(([time, utc]) => `${seconds(`'${time}'`)} <> ${utc}`));
    this.#fail(`${isLocal} AND ${asNumber(text)} IS NULL AND ${text} IS NOT NULL`, "zone", role);
    this.#fail(`${value} IS NULL AND NOT ${isMissingNumber(this.#dialect, text)}`, "time", role);
    return value;
  }

  #id(field: string, column: string): string {
    const text = this.#text(field, column);
    this.#fail(isMissing(this.#dialect, text), "missing", "id");
    return choose([[`${text} LIKE '%.%'`, this.#dialect.firstGroup(text, "^(-?(?:0|[1-9][0-9]*))[.]0+$")]], text);
  }

  #fails({ field, allowed = [], range }: Filter, column: string): string {
    const has = this.#has(field, column);
    this.#found[column] = has;
    if (range) {
      const value = range.isTime ? this.#seconds(field, column) : this.#number(field, column);
      const [low, high] = [range.low ?? -Number.MAX_VALUE, range.high ?? Number.MAX_VALUE].map(double);
      return `${has} AND NOT coalesce(${value} BETWEEN ${low} AND ${high}, FALSE)`;
    }
    const text = this.#text(field, column);
    const passes = (ignoresCase: boolean) => isOneOf(this.#dialect, text, allowed, ignoresCase);
    const { labelCase } = this.#recipe;
    if (labelCase === "error" && allowed.some((label) => typeof label === "string"))
      this.#fail(`NOT ${passes(false)} AND ${passes(true)}`, "case", column);
    if (allowed.includes(null))
      this.#fail(`${mayBeMissing(text)} AND NOT ${passes(labelCase === "ignore")}`, "doubtful", column);
    return `${has} AND NOT ${passes(labelCase === "ignore")}`;
  }

  #isFraction(label: string): string {
    return `${label} LIKE '%.%' AND ${finite(asNumber(label))} % 1 <> 0`;
  }

  #addShared(column: string, field: string, { mapsActual }: Source): void {
    const { regression, isGraded } = this.#recipe;
    const isActual = column === "actual";
    if (isActual && isGraded) return;
    this.#found[column] = this.#has(field, column);
    this.columns[column] = isActual && regression ? this.#number(field, column) : this.#label(field, column);
    if (isActual && !regression && !mapsActual) this.#fail(this.#isFraction("sg_actual"), "fraction", column);
  }

  /** Each model has one number to round: its score, grade or amount, or else a prediction that has a fraction. */
  #addOutputs(answer: Answer): void {
    const { regression, isGraded } = this.#recipe;
    const { prediction, score } = isGraded ? { prediction: null, score: null } : answer;
    const hasPrediction = this.#has(prediction, "prediction");
    const hasScore = this.#has(score, "score");
    const readsScore = answer.needsScore ? hasScore : `${hasScore} AND NOT ${hasPrediction}`;
    const readsGrade = `${this.#has(answer.grade, "grade")} AND NOT ${hasScore} AND NOT ${hasPrediction}`;
    Object.assign(this.#found, { prediction: hasPrediction, score: readsScore, grade: readsGrade });

    const amounts: Branch[] = [];
    if (score) amounts.push([readsScore, this.#number(score, "score", readsScore)]);
    if (answer.grade) amounts.push([readsGrade, this.#number(answer.grade, "grade", readsGrade)]);
    if (prediction && regression) amounts.push([hasPrediction, this.#number(prediction, "prediction")]);
    if (prediction && !regression) {
      const label = this.#label(prediction, "prediction");
      const isFraction = !answer.mapsPrediction && this.#isFraction(label);
      if (isFraction) this.#fail(`${readsScore} AND ${isFraction}`, "fraction", "prediction");
      amounts.push([isFraction, asNumber(label)]);
      this.columns.prediction = choose([[isFraction, "NULL"]], label);
    }
    this.columns.amount = `CAST(${choose(amounts)} AS DOUBLE)`;
  }

  #failures({ error, errorMap }: Answer): string {
    if (!error) return "FALSE";
    this.#found.error = this.#has(error, "error");
    // A struct is a message, but a list of one would be its element.
    const text = this.#text(error, "error", errorMap ? isNested : isList);
    if (!errorMap) {
      this.#fail(`${asNumber(text)} NOT IN (0, 1) AND lower(${text}) <> 'nan'`, "status", "error");
      const isNothing = anyOf([
        isMissingNumber(this.#dialect, text),
        `lower(${text}) = 'false'`,
        `${asNumber(text)} = 0`,
        `${text} IN ('{}', '[]')`,
      ]);
      return `NOT coalesce(${isNothing}, FALSE)`;
    }
    const ignoresCase = this.#recipe.labelCase === "ignore";
    const entries = errorMap.entries.map(
      ({ value, fails }): Branch => [isLabel(this.#dialect, text, value, ignoresCase), `${fails}`],
    );
    const fails = choose([[isMissing(this.#dialect, text), "FALSE"], ...entries], `${errorMap.rest ?? "NULL"}`);
    const listed = errorMap.entries.map(({ value }) => value);
    const isListed = isOneOf(this.#dialect, text, listed, ignoresCase);
    if (errorMap.rest !== false) this.#fail(`${mayBeMissing(text)} AND NOT ${isListed}`, "doubtful", "error");
    if (errorMap.rest === null) this.#fail(`${fails} IS NULL`, "unmapped", "error");
    return fails;
  }

  #addAnswer(answer: Answer): void {
    this.#addOutputs(answer);
    for (const role of ["latency", "cost"] as const) {
      const field = answer[role];
      if (!field) continue;
      this.#found[role] = this.#has(field, role);
      this.columns[role] = this.#number(field, role);
      this.#fail(`${this.columns[role]} < 0`, "negative", role);
    }
    // The core also fails a row that lacks only one of the outputs that it needs.
    const { prediction = "NULL", amount } = this.columns;
    const hasOutputs = anyOf(["prediction", "score", "grade"].map((role) => this.#found[role] ?? "FALSE"));
    const isBlank = `${hasOutputs} AND ${prediction} IS NULL AND ${amount} IS NULL`;
    this.columns.failed = choose([[`${this.#failures(answer)} OR ${isBlank}`, "1"]], "0");
  }
}
