// Written by scripts/generate_types.py from daemon/pagetrail/protocol/, which explains each message.
declare namespace Protocol {
  type PROTOCOL = 1;
  type MAX_ELEMENTS = 200000;
  type MAX_DEPTH = 1000;
  type MAX_SNAPSHOT_BYTES = 67108864;
  type MAX_BATCH_BYTES = 4194304;
  type MAX_BATCH_ACTIONS = 500;
  type MAX_URL_LENGTH = 8000;
  type MAX_LABEL_LENGTH = 300;
  type MAX_TEXT_LENGTH = 10000;
  type MAX_VIEW_ELEMENTS = 2000;
  type UNNAMED_CHOICE = "a choice";
  type ROW_CHOICE = "a row";
  type CLOCK_HEADER = "Pagetrail-Clock";
  interface Style {
    shown: boolean;
    display: string;
    position: string;
    font_size: number;
    font_weight: number;
    struck?: boolean;
    raised?: boolean;
    picture?: string;
  }
  interface InnerTree {
    kind: "frame" | "shadow";
    host: number;
    xml: string;
    url?: string;
  }
  interface Snapshot {
    protocol: number;
    url: string;
    title: string;
    window: [number, number];
    xml: string;
    x: Array<number>;
    y: Array<number>;
    width: Array<number>;
    height: Array<number>;
    style: Array<number>;
    styles: Array<Style>;
    inner?: Array<InnerTree>;
    slots?: Array<[number, number]>;
    base_url?: string;
    trimmed?: boolean;
  }
  interface Upload {
    protocol: number;
    id: string;
    visit: string;
    time: number;
    base?: string | null;
  }
  interface Patch {
    parts: Array<[number, number] | string>;
    sha256: string;
  }
  interface Target {
    snapshot?: string | null;
    element?: number | null;
    label?: string;
    heading?: string;
  }
  interface Action {
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
  }
  interface Arrive {
    kind: "arrive";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    title: string;
    source?: string;
    search?: string;
  }
  interface Navigate {
    kind: "navigate";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    title: string;
    previous: string;
  }
  interface Select {
    kind: "select";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    target: Target;
    text: string;
    prefix?: string;
    suffix?: string;
  }
  interface Copy {
    kind: "copy";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    target: Target;
    text: string;
    prefix?: string;
    suffix?: string;
  }
  interface Click {
    kind: "click";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    target: Target;
    row?: string;
    shape?: "button" | "link" | "picture" | "space" | null;
  }
  interface Unanswered {
    kind: "unanswered";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    click: string;
    withdrawn?: boolean;
  }
  interface Fill {
    kind: "fill";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    target: Target;
    form?: string;
  }
  interface Submit {
    kind: "submit";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    target: Target;
    form?: string;
  }
  interface View {
    kind: "view";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    snapshot: string;
    duration: number;
    window_area: number;
    elements: Array<number>;
    areas: Array<number>;
    pointer?: number | null;
    pointer_duration?: number;
  }
  interface Search {
    kind: "search";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    words: string;
  }
  interface Uncaptured {
    kind: "uncaptured";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
  }
  interface Leave {
    kind: "leave";
    id: string;
    visit: string;
    time: number;
    offset: number;
    url: string;
    duration: number;
  }
  interface Batch {
    protocol: number;
    actions: Array<AnyAction>;
  }
  interface Refusal {
    position: number;
    reason: string;
  }
  interface Receipt {
    refused: Array<Refusal>;
  }
  interface Failure {
    error: string;
  }
  interface Hello {
    key: string;
    nonce: string;
    proof: string;
    protocol?: number;
    version?: string;
  }
  interface Welcome {
    protocol: number;
    version: string;
    run: string;
    proof: string;
  }
  interface Pairing {
    port: number;
    secret: string;
  }
  interface Enrolment {
    visitor: string;
    secret: string;
    browser: string;
  }
  interface Policy {
    version: string;
    everywhere: boolean;
    search_words: boolean;
    allowed: Array<string>;
    off: Array<string>;
    blocked: Array<string>;
    patterns: Record<string, Array<string>>;
    denied?: Array<"dashboard" | "record" | "sites" | "templates">;
  }
  interface SiteChange {
    site: string;
    state: "allow" | "automatic" | "block" | "off";
  }
  interface Pick {
    name: string;
    elements: Array<number>;
    rejected?: Array<number>;
    source?: string;
    type?: string;
    saved?: string;
  }
  interface Coverage {
    scope?: string;
    added?: Array<string>;
    left_out?: Array<string>;
  }
  interface Pointing {
    snapshot: string;
    concept: string;
    picks: Array<Pick>;
    in_rows?: boolean | null;
    step?: "open" | "preview" | "save" | "suggest";
    template?: string | null;
    version?: string;
    shown?: string | null;
    coverage?: Coverage;
    lists_pages?: boolean;
  }
  interface Mark {
    name: string;
    level: number;
    elements: Array<number>;
    block?: string;
  }
  interface Renaming {
    snapshot: string;
    block: string;
    name: string;
  }
  interface Offer {
    source: string;
    value: string;
  }
  interface FieldPreview {
    offers: Array<Offer>;
    source: string;
    type: string;
    examples: Array<number>;
    untyped: string;
    keeps_rejected: boolean;
  }
  interface CoveredPage {
    url: string;
    is_covered: boolean;
    records: number;
  }
  interface Preview {
    picks: Array<Pick>;
    marks: Array<Mark>;
    in_rows: boolean;
    records: number;
    table: Array<Array<string>>;
    patterns: Array<string>;
    fields: Array<FieldPreview>;
    types: Array<string>;
    concept: string;
    template: string;
    version: string;
    templates: Array<string>;
    is_changed: boolean;
    joins: string;
    names: Array<string>;
    broken: Array<string>;
    folders: Array<string>;
    misses_page: boolean;
    stored: number;
    covered: number;
    pages: Array<CoveredPage>;
    file?: string;
  }
  interface Repair {
    key: string;
    summary: string;
    diff: Array<string>;
    values: Array<string>;
    verdict: string;
  }
  interface MadeRepair {
    number: number;
    summary: string;
  }
  interface PageSummary {
    marks: Array<Mark>;
    templates: Array<string>;
    records: Record<string, number>;
    problems: Array<string>;
    repairs: Array<Repair>;
    made_repairs?: Array<MadeRepair>;
  }
  interface Entrance {
    url: string;
  }
  type AnyAction = Arrive | Navigate | Select | Copy | Click | Unanswered | Fill | Submit | View | Search | Uncaptured | Leave;
}
