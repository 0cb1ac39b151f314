class Draft:
    def choose(self, decision):
        raise KeyError('the edited code')
